package golower

import (
	"go/types"
	"slices"
	"strings"

	gossa "golang.org/x/tools/go/ssa"

	"quince/runtime/layout"
	"quince/ssa"
)

const panicSymbol = "support.Panic"

// callNamed calls one of the functions that stand behind Go's own operations.
func (b *body) callNamed(name string, args ...*ssa.Value) value {
	if b.byName[name] == nil {
		refuse("this needs %s, which the runtime lacks", name)
	}
	return b.callDirect(b.byName[name], args)
}

func (b *body) callDirect(target *Func, args value) value {
	if !slices.EqualFunc(args, target.Params, func(arg *ssa.Value, rep ssa.Rep) bool { return arg.Rep == rep }) {
		refuse("the arguments do not fit %s%s", target.Name, types.TypeString(target.Type, packageName)[len("func"):])
	}
	if !slices.Contains(b.f.Calls, target) {
		b.f.Calls = append(b.f.Calls, target)
	}
	b.fresh = nil
	return b.Results(b.Call(target.Callee, args...))
}

// callIndirect calls a function value. The callee's last parameter is for the context.
func (b *body) callIndirect(callee *ssa.Callee, function, args value) value {
	callee.Effects = ssa.AnyEffects
	if b.servesCollector() {
		callee.Effects.Traits = ssa.Required
	}
	if function[1].IsConst(0) {
		callee.Params = callee.Params[:len(args)]
	} else {
		args = append(args, function[1])
	}
	b.fresh = nil
	return b.Results(b.EmitAux(ssa.OpCallIndirect, callee.Result(), callee, 0, append(value{function[0]}, args...)...))
}

// servesCollector reports whether the function is in the collector or in a package that it imports.
// The function values that such code calls neither allocate nor throw.
func (b *body) servesCollector() bool {
	collector := b.Packages[0] // its path comes first
	return b.f.collector || slices.ContainsFunc(collector.Types.Imports(), func(p *types.Package) bool {
		return strings.HasPrefix(b.f.Name, p.Name()+".")
	})
}

func (b *body) call(call *gossa.Call) {
	switch {
	case call.Call.IsInvoke():
		outsideSubset("an interface")
	case builtinName(call) != "":
		b.values[call] = b.builtin(builtinName(call), call.Call.Args)
	case calledIntrinsic(call) != "":
		b.intrinsic(calledIntrinsic(call), call)
	default:
		b.values[call] = b.callFunction(&call.Call)
	}
}

func (b *body) callFunction(call *gossa.CallCommon) value {
	results := call.Signature().Results()
	var args, returned, parts value
	for result := range results.Variables() {
		if s := b.shapes.usable(result.Type()); s.inMemory {
			args = append(args, b.rawAddress(b.slot(s)))
		}
	}
	out := slices.Clone(args)
	var params []types.Type
	for _, arg := range call.Args {
		args, params = append(args, b.value(arg)...), append(params, arg.Type())
	}
	switch target := b.target(call); {
	case target == nil:
		returned = b.callIndirect(b.callee(params, results, true), b.value(call.Value), args)
	case len(target.source.FreeVars) > 0:
		returned = b.callDirect(target, append(args, b.value(call.Value)[1]))
	default:
		returned = b.callDirect(target, args)
	}
	for result := range results.Variables() {
		if s := b.shapes.of(result.Type()); s.inMemory {
			parts, out = append(parts, out[0]), out[1:]
		} else {
			parts, returned = append(parts, returned[:len(s.parts)]...), returned[len(s.parts):]
		}
	}
	return slices.Clip(parts)
}

func (b *body) builtin(name string, args []gossa.Value) value {
	switch name {
	case "len", "cap":
		t := args[0].Type()
		if is[*types.Pointer](t) {
			t = element(t)
		}
		if array, ok := t.Underlying().(*types.Array); ok {
			return value{b.word(array.Len())}
		}
		if name == "cap" {
			return value{b.value(args[0])[capacityPart]}
		}
		return value{b.value(args[0])[lengthPart]}
	case "min", "max":
		result := b.value(args[0])
		for _, arg := range args[1:] {
			result = b.extreme(arg.Type(), result, b.value(arg), name == "min")
		}
		return result
	case "clear":
		bytes := b.times(b.value(args[0])[lengthPart], b.shapes.Sizeof(element(args[0].Type())))
		return b.callNamed("support.Clear", b.rawAddress(b.place(args[0])), bytes)
	case "copy":
		count := b.extreme(types.Typ[types.Int], b.value(args[0])[lengthPart:][:1], b.value(args[1])[lengthPart:][:1], true)
		b.copyItems(b.place(args[0]), args[1], count[0])
		return count
	case "append":
		return b.appendTo(args[0], args[1])
	case "Sizeof":
		return value{b.word(b.shapeOf(args[0]).size)}
	case "Alignof":
		return value{b.word(b.shapeOf(args[0]).align)}
	case "ssa:wrapnilchk":
		return b.value(args[0])
	case "ssa:deferstack":
		outsideSubset("defer")
	}
	outsideSubset("the built-in function " + name)
	return nil
}

// copyItems copies the start of a slice or string.
func (b *body) copyItems(to place, from gossa.Value, count *ssa.Value) {
	item := b.shapes.usable(element(from.Type()))
	bytes := b.times(count, item.size)
	b.callNamed("support.Move", b.rawAddress(to), b.rawAddress(b.place(from)), bytes)
	if item.hasRoots {
		b.barrierRange(to, bytes)
	}
}

func (b *body) appendTo(list, added gossa.Value) value {
	item, old := b.shapes.usable(element(list.Type())), b.value(list)
	var listed *gossa.Alloc
	var count *ssa.Value
	if isListOfAppend(added) {
		listed = added.(*gossa.Slice).X.(*gossa.Alloc)
		count = b.word(b.shapes.of(element(listed.Type())).length)
	} else {
		count = b.value(added)[lengthPart]
	}
	length := b.add(old[lengthPart], count)

	grown := place{locals: locals{}}
	b.store(grown, sliceShape, old, false)
	full, after := b.NewColdBlock(), b.NewBlock()
	b.If(b.Emit(ssa.OpLe, ssa.Bool, length, old[capacityPart]), after, full)
	b.Enter(full)
	cellType, unit := b.storeType(item)
	room := b.callNamed("support.Grow", append(slices.Clip(old), length, b.word(item.size), b.Const(ssa.I32, int64(cellType)), b.word(unit))...)
	b.store(grown, sliceShape, value{room[0], b.word(layout.ItemsOffset), length, room[1]}, false)
	b.Jump(after)
	b.Enter(after)

	result := b.load(grown, sliceShape)
	result[lengthPart] = length
	end := b.indexed(placeOf(result), old[lengthPart], item.size)
	if listed == nil {
		b.copyItems(end, added, count)
		return result
	}
	for i := range count.AuxInt {
		b.store(end.plus(i*item.size), item, b.load(b.place(listed).plus(i*item.size), item), true)
	}
	return result
}
