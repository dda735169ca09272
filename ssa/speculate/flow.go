package speculate

import (
	"cmp"
	"slices"
	"strings"

	"quince/runtime/layout"
	"quince/ssa"
	"quince/ssa/facts"
	"quince/ssa/observe"
)

// The guesses come from a flow analysis that hopes for the best. It has one cell for each property
// name, whatever the object; it ignores what it does not understand; and it takes the sum of two
// integers for a small one. So `s.window` is a Uint8Array if that is all that any `.window` is ever given.

// Sorts is a set of sorts of value.
type Sorts uint32

// The sorts. Those of typed arrays follow, one for each kind.
const (
	Int  Sorts = 1 << iota
	Word       // an integer that may not fit an int32, as >>> gives
	Fraction
	SomeNumber // by an annotation, which does not say which
	String
	Nullish
	Array
	Holey // with Array: it may have been made with a length
	Other
	firstTyped

	Numeric = Int | Word | Fraction | SomeNumber
	Typed   = ^(firstTyped - 1)
)

// TypedSort returns the sort of a kind of typed array.
func TypedSort(kind layout.Kind) Sorts { return firstTyped << (kind - layout.FirstTypedKind) }

// Likely is what a value is likely to be.
type Likely struct {
	Sorts   Sorts
	Funcs   []*ssa.Func   // at most maxFuncs+1: any more say as little
	Builtin string        // the path of one, if it may be a built-in
	Items   Sorts         // of an array
	Source  string        // where this comes from
	Seen    *observe.Seen // what a profile says, if anything
}

const maxFuncs = 6

// A node is a value, a variable, a property, or the items of some arrays.
type node struct {
	Likely
	out      []*node
	watchers []func()
	items    *node
	merged   *node // for items that have met others
	queued   bool
	counts   bool // it is a variable with ++ or --, which is taken for an integer whatever else may flow there
}

var unreached node

type function struct {
	nodes  []*node // by value
	params []*node
	result *node
}

type flow struct {
	facts      *facts.Result
	runtime    ssa.Runtime
	functions  map[*ssa.Func]*function
	variables  map[*ssa.Variable]*node
	properties map[string]*node
	parents    map[*ssa.Func]*node // what each constructor extends
	queue      []*node
}

// guessByFlow returns what each value of the live functions is likely to be, to any number of callers at once.
func guessByFlow(result *facts.Result, runtime ssa.Runtime, live []*facts.Function) func(*ssa.Value) Likely {
	g := &flow{
		facts: result, runtime: runtime, functions: map[*ssa.Func]*function{},
		variables: map[*ssa.Variable]*node{}, properties: map[string]*node{}, parents: map[*ssa.Func]*node{},
	}
	for _, fn := range live {
		g.functions[fn.Func] = &function{nodes: make([]*node, fn.Func.NumValues()), result: &node{}}
		g.findCounters(fn.Func)
	}
	for _, fn := range live {
		for _, b := range fn.Func.Blocks {
			if !reaches(fn, b) {
				continue
			}
			for v := range b.All {
				g.constrain(v)
			}
			if b.Kind == ssa.Return {
				g.connect(g.node(b.Controls[0]), g.functions[fn.Func].result)
			}
		}
	}
	g.propagate()
	for _, fn := range live {
		for _, a := range fn.Func.JS.Annotations {
			g.annotate(fn.Func, a)
		}
	}
	g.propagate()
	return func(v *ssa.Value) Likely {
		v = facts.Origin(v)
		n := cmp.Or(g.functions[v.Block.Func].nodes[v.ID], &unreached)
		likely := n.Likely
		if likely.Source = cmp.Or(likely.Source, "flow"); likely.Sorts&Array != 0 && n.items != nil {
			likely.Items = n.items.leader().Sorts
		}
		return likely
	}
}

func (g *flow) findCounters(f *ssa.Func) {
	for _, b := range f.Blocks {
		for _, v := range b.Values {
			if v.Op != ssa.OpJSInc && v.Op != ssa.OpJSDec {
				continue
			}
			if v = facts.Origin(v.Args[0]); v.Op == ssa.OpToNumeric {
				v = facts.Origin(v.Args[0])
			}
			if v.Op == ssa.OpLoadVar {
				keyed(g.variables, v.Aux.(*ssa.Variable)).counts = true
			}
		}
	}
}

func (g *flow) propagate() {
	for ; len(g.queue) > 0; g.queue = g.queue[1:] {
		n := g.queue[0]
		n.queued = false
		for _, to := range n.out {
			g.pass(n, to)
		}
		for _, watch := range n.watchers {
			watch()
		}
	}
}

// annotate believes an annotation only where the flow has found nothing, so that one never spoils a better guess.
func (g *flow) annotate(f *ssa.Func, a ssa.Annotation) {
	n := keyed(g.properties, a.Property)
	if a.Value != nil {
		if v := facts.Origin(a.Value.Resolved()); v.Block.Func == f && int(v.ID) < len(g.functions[f].nodes) {
			n = g.node(v)
		}
	}
	for name := a.Type; name != ""; n = g.items(n) {
		item, isArray := strings.CutSuffix(name, "[]")
		sorts := map[string]Sorts{"number": SomeNumber, "string": String}[name]
		if kind, ok := facts.TypedArrays[name]; ok {
			sorts = TypedSort(kind)
		} else if isArray {
			sorts = Array
		}
		if n.Sorts&^Nullish == 0 {
			g.add(n, Likely{Sorts: sorts, Source: "an annotation"})
		}
		if name = item; !isArray {
			break
		}
	}
}

func (g *flow) node(v *ssa.Value) *node {
	v = facts.Origin(v)
	return ensure(&g.functions[v.Block.Func].nodes[v.ID])
}

func ensure(slot **node) *node {
	if *slot == nil {
		*slot = &node{}
	}
	return *slot
}

func keyed[K comparable](table map[K]*node, key K) *node {
	if table[key] == nil {
		table[key] = &node{}
	}
	return table[key]
}

func (f *function) param(i int) *node {
	f.params = append(f.params, make([]*node, max(0, i+1-len(f.params)))...)
	return ensure(&f.params[i])
}

func (g *flow) add(n *node, more Likely) {
	if n.counts && more.Sorts&Fraction != 0 {
		more.Sorts = more.Sorts&^Fraction | Int
	}
	changed := more.Sorts&^n.Sorts != 0 || n.Builtin == "" && more.Builtin != ""
	if n.Sorts&^Nullish == 0 && more.Sorts&^Nullish != 0 {
		n.Source = more.Source
	}
	if n.Sorts |= more.Sorts; n.Builtin == "" {
		n.Builtin = more.Builtin
	}
	for _, f := range more.Funcs {
		if len(n.Funcs) <= maxFuncs && !slices.Contains(n.Funcs, f) {
			n.Funcs, changed = append(n.Funcs, f), true
		}
	}
	if changed && !n.queued {
		n.queued = true
		g.queue = append(g.queue, n)
	}
}

func (g *flow) give(n *node, sorts Sorts) { g.add(n, Likely{Sorts: sorts}) }

func (g *flow) connect(from, to *node) {
	from.out = append(from.out, to)
	g.pass(from, to)
}

func (g *flow) pass(from, to *node) {
	g.add(to, from.Likely)
	if from.Sorts&Array == 0 {
		return
	}
	a := g.items(from)
	if to.items == nil {
		to.items = a
	} else if b := g.items(to); a != b {
		a.merged = b
		g.connect(a, b)
		g.connect(b, a)
	}
}

func (g *flow) items(array *node) *node {
	array.items = ensure(&array.items).leader()
	return array.items
}

func (n *node) leader() *node {
	for n.merged != nil {
		n = n.merged
	}
	return n
}

// watch runs a rule now, and again whenever one of some nodes grows.
func (g *flow) watch(rule func(), nodes ...*node) {
	for _, n := range nodes {
		n.watchers = append(n.watchers, rule)
	}
	rule()
}

// when runs an action once a node has one of some sorts.
func (g *flow) when(n *node, sorts Sorts, action func()) {
	done := false
	g.watch(func() {
		if !done && n.Sorts&sorts != 0 {
			done = true
			action()
		}
	}, n)
}

func (g *flow) constrain(v *ssa.Value) {
	arg := func(i int) *node { return g.node(v.Args[i]) }
	if name, access := g.facts.Accessed(v); access != facts.NoAccess || v.Op == ssa.OpDefineMethod && v.AuxInt == ssa.Method {
		if v.Op == ssa.OpDefineMethod {
			name = v.Name()
		}
		if access == facts.Get {
			g.read(g.node(v), arg(0), name)
		} else {
			g.connect(arg(1), keyed(g.properties, name))
		}
		return
	}
	switch v.Op {
	case ssa.OpConst:
		if v.Rep == ssa.Boxed {
			g.give(g.node(v), sortOf(layout.Value(v.AuxInt)))
		}
	case ssa.OpPhi:
		for i := range v.Args {
			g.connect(arg(i), g.node(v))
		}
	case ssa.OpArgument:
		g.connect(g.functions[v.Block.Func].param(int(v.AuxInt)), g.node(v))
	case ssa.OpArgumentCount:
		g.give(g.node(v), Int)
	case ssa.OpLoadVar:
		g.connect(keyed(g.variables, v.Aux.(*ssa.Variable)), g.node(v))
	case ssa.OpStoreVar:
		g.connect(arg(0), keyed(g.variables, v.Aux.(*ssa.Variable)))
	case ssa.OpGetGlobal:
		if p, ok := g.runtime.Property("global", v.Name()); ok {
			g.add(g.node(v), Likely{Sorts: Other, Builtin: p.Builtin})
		}
	case ssa.OpBuiltin:
		g.add(g.node(v), Likely{Sorts: Other, Builtin: v.Name()})
	case ssa.OpNewClosure:
		if f := v.Aux.(*ssa.Func); g.functions[f] != nil {
			g.add(g.node(v), Likely{Sorts: Other, Funcs: []*ssa.Func{f}})
		}
	case ssa.OpNewObject:
		g.give(g.node(v), Other)
		for i, name := range v.Aux.([]string) {
			g.connect(arg(i), keyed(g.properties, name))
		}
	case ssa.OpNewArray, ssa.OpRestArguments:
		g.give(g.node(v), Array)
		for i := range v.Args {
			g.connect(arg(i), g.items(g.node(v)))
		}
	case ssa.OpGetElem:
		result, list := g.node(v), arg(0)
		g.when(list, Array, func() { g.connect(g.items(list), result) })
		g.watch(func() { g.add(result, Likely{Sorts: elementSorts(list.Sorts), Source: list.Source}) }, list)
	case ssa.OpSetElem:
		list, value := arg(0), arg(2)
		g.when(list, Array, func() { g.connect(value, g.items(list)) })
	case ssa.OpCallJS, ssa.OpConstruct:
		g.call(v)
	case ssa.OpString, ssa.OpConcat, ssa.OpToString, ssa.OpTypeOf:
		g.give(g.node(v), String)
	case ssa.OpMakeClass:
		g.give(g.node(v), Other)
		if class := g.facts.ConstantClosure(v.Args[0]); class != nil {
			g.connect(arg(1), keyed(g.parents, class.Func))
		}
	case ssa.OpGetPrototype:
		g.connect(keyed(g.parents, v.Block.Func), g.node(v))
	case ssa.OpGetSuper:
		g.connect(keyed(g.properties, v.Name()), g.node(v))
	case ssa.OpDefineMethod:
		if accessor := g.facts.ConstantClosure(v.Args[1]); accessor != nil && g.functions[accessor.Func] != nil {
			if f, property := g.functions[accessor.Func], keyed(g.properties, v.Name()); v.AuxInt == ssa.Getter {
				g.connect(f.result, property)
			} else {
				g.connect(property, f.param(0))
			}
		}
	case ssa.OpBox, ssa.OpBigInt:
		g.give(g.node(v), Other)
	default:
		if v.Op >= ssa.OpJSAdd && v.Op <= ssa.OpToNumber {
			result, x, y := g.node(v), arg(0), arg(len(v.Args)-1)
			g.watch(func() { g.give(result, operate(v, x.Sorts, y.Sorts)) }, x, y)
		}
	}
}

func sortOf(v layout.Value) Sorts {
	switch x := ssa.UnboxNumber(v); {
	case v.IsInt():
		return Int
	case v.IsNumber() && facts.Constant(x).Within(0, 1<<32):
		return Word
	case v.IsNumber():
		return Fraction
	case v.IsNullish() || v == layout.Hole:
		return Nullish
	}
	return Other
}

func elementSorts(lists Sorts) Sorts {
	sorts := lists & String
	for kind := layout.FirstTypedKind; kind <= layout.LastTypedKind; kind++ {
		switch {
		case lists&TypedSort(kind) == 0:
		case kind == layout.KindUint32Array:
			sorts |= Word
		case kind < layout.KindUint32Array:
			sorts |= Int
		default:
			sorts |= Fraction
		}
	}
	return sorts
}

func operate(v *ssa.Value, x, y Sorts) Sorts {
	switch v.Op {
	case ssa.OpJSAdd:
		if x == String || y == String {
			return String
		}
		return (x | y) & (Numeric | String)
	case ssa.OpJSDiv, ssa.OpJSPow:
		return Fraction
	case ssa.OpJSShr:
		if count := v.Args[1]; count.Op == ssa.OpConst && count.AuxInt&31 == 0 {
			return Word
		}
		return Int
	case ssa.OpJSAnd, ssa.OpJSOr, ssa.OpJSXor, ssa.OpJSShl, ssa.OpJSSar, ssa.OpJSNot:
		return Int
	case ssa.OpJSMod:
		return Int | (x|y)&Fraction | x&y&Word
	}
	return Int | (x|y)&Numeric
}

// read guesses a property: what any property of that name holds, or the receiver's built-in one.
func (g *flow) read(result, receiver *node, name string) {
	if name == "length" || name == "size" || name == "byteLength" || name == "byteOffset" {
		g.give(result, Int)
	}
	if !readsCode(name) { // its receiver is guessed to be a string, whatever else has such a method
		g.connect(keyed(g.properties, name), result)
	}
	builtin := func(holder string) {
		if p, ok := g.runtime.Property(holder, name); ok && p.IsNumber {
			g.give(result, sortOf(ssa.BoxNumber(p.Number)))
		} else if ok {
			g.add(result, Likely{Sorts: Other, Builtin: p.Builtin})
		}
	}
	if readsCode(name) || g.properties[name].Sorts == 0 && (name == "push" || isViewMethod("DataView.prototype."+name)) { // nothing else has those
		builtin("DataView.prototype")
		builtin("String.prototype")
		builtin("Array.prototype")
	}
	g.watch(func() {
		switch {
		case result.Builtin != "":
		case receiver.Builtin != "":
			builtin(receiver.Builtin)
		case holderOf(receiver.Sorts) != "":
			builtin(holderOf(receiver.Sorts))
		}
	}, receiver)
}

func (g *flow) call(v *ssa.Value) {
	callee, result := g.node(v.Args[0]), g.node(v)
	bound, builtin := 0, false
	g.watch(func() {
		for ; bound < len(callee.Funcs); bound++ {
			f := g.functions[callee.Funcs[bound]]
			for i, a := range v.Args[2:] {
				g.connect(g.node(a), f.param(i))
			}
			if v.Op == ssa.OpConstruct {
				g.give(result, Other)
			} else {
				g.connect(f.result, result)
			}
		}
		if callee.Builtin != "" && !builtin {
			builtin = true
			g.callBuiltin(v, callee.Builtin, result)
		}
	}, callee)
}

func (g *flow) callBuiltin(v *ssa.Value, path string, result *node) {
	name := path[strings.LastIndexByte(path, '.')+1:]
	this, args := g.node(v.Args[1]), v.Args[2:]
	if kind, ok := facts.TypedArrays[strings.TrimSuffix(strings.TrimSuffix(path, ".from"), ".of")]; ok {
		g.give(result, TypedSort(kind))
		return
	}
	if kind, ok := facts.ViewedKind(name); ok {
		g.give(result, elementSorts(TypedSort(kind)))
	}
	switch name {
	case "push", "unshift", "fill":
		for _, a := range args[:min(len(args), 1)] {
			g.when(this, Array, func() { g.connect(g.node(a), g.items(this)) })
		}
		if name == "fill" {
			g.watch(func() { g.give(result, this.Sorts&^Holey) }, this)
			g.when(this, Array, func() { g.connect(g.items(this), g.items(result)) })
		}
	case "pop", "shift", "at":
		g.when(this, Array, func() { g.connect(g.items(this), result) })
	case "slice", "subarray", "concat", "reverse", "sort", "filter", "splice":
		g.connect(this, result)
	case "Array":
		g.give(result, Array|Holey)
	case "from", "of", "map", "split", "keys":
		g.give(result, Array)
	case "min", "max", "abs":
		for _, a := range args {
			n := g.node(a)
			g.watch(func() { g.give(result, Int|n.Sorts&Numeric) }, n)
		}
	case "charCodeAt", "codePointAt", "indexOf", "lastIndexOf", "floor", "ceil", "round", "trunc", "imul", "clz32", "parseInt", "sign":
		g.give(result, Int)
	case "charAt", "substring", "substr", "join", "String", "fromCharCode", "toLowerCase", "toUpperCase", "trim", "replace", "toString", "repeat":
		g.give(result, String)
	case "Number", "parseFloat", "now":
		g.give(result, Fraction)
	default:
		if strings.HasPrefix(path, "Math.") {
			g.give(result, Fraction)
		}
	}
}
