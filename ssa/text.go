package ssa

import (
	"fmt"
	"strings"

	"quince/runtime/layout"
)

func (v *Value) String() string { return fmt.Sprintf("v%d", v.ID) }

func (b *Block) String() string { return fmt.Sprintf("b%d", b.ID) }

func list[T fmt.Stringer](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

var blockNames = [...]string{"unreachable", "jump", "if", "switch", "return", "try"}

// String returns the text form of f.
func (f *Func) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "func %s(%s) (%s)\n", f.Name, list(f.Params), list(f.Results))
	for _, b := range f.Blocks {
		fmt.Fprintf(&out, "%v:", b)
		if len(b.Preds) > 0 {
			fmt.Fprintf(&out, " <- %s", list(b.Preds))
		}
		if b.Cold {
			out.WriteString(" cold")
		}
		out.WriteByte('\n')
		for v := range b.All {
			fmt.Fprintf(&out, "\t%s\n", v.Definition())
		}
		ending := strings.TrimSpace(blockNames[b.Kind] + " " + list(b.Controls))
		if len(b.Succs) > 0 {
			ending += " -> " + list(b.Succs)
		}
		for _, c := range b.Cases {
			ending += fmt.Sprintf(" %d:%v", c.Value, b.Succs[c.Succ])
		}
		fmt.Fprintf(&out, "\t%s\n", ending)
	}
	return out.String()
}

// Definition returns the line of the text form that defines v.
func (v *Value) Definition() string {
	text := v.Op.String()
	if v.Rep != None {
		text = fmt.Sprintf("%v %v = %s", v, v.Rep, text)
	}
	if v.Op == OpLoad || v.Op == OpStore {
		text += fmt.Sprint(8 * int(v.Access.Size))
		if v.Access.Signed {
			text += "s"
		}
	}
	switch aux := v.Aux.(type) {
	case string:
		text += fmt.Sprintf(" %q", aux)
	case []string:
		text += fmt.Sprintf(" %q", aux)
	case *Callee:
		text += " " + aux.Name
	case *Func:
		text += " " + aux.Name
	case *Variable:
		text += " " + aux.Name
	case fmt.Stringer:
		text += " " + aux.String()
	}
	if len(v.Args) > 0 {
		text += " " + list(v.Args)
	}
	if v.Access.Scale != 0 {
		text += fmt.Sprintf("<<%d", v.Access.Scale)
	}
	switch {
	case v.Op == OpConst:
		text += " " + constantText(v)
	case v.AuxInt != 0 || v.Op == OpParam || v.Op == OpArgument || v.Op == OpResult:
		text += fmt.Sprintf(" [%d]", v.AuxInt)
	}
	return text
}

func constantText(v *Value) string {
	switch boxed := layout.Value(v.AuxInt); {
	case v.Rep.IsFloat():
		return fmt.Sprint(floatOf(v.Rep, v.AuxInt))
	case v.Rep == U32:
		return fmt.Sprint(uint32(v.AuxInt))
	case v.Rep != Boxed:
		return fmt.Sprint(v.AuxInt)
	case boxed.IsNumber():
		return fmt.Sprint(UnboxNumber(boxed))
	case boxed >= layout.Undefined && boxed <= layout.Hole:
		return [...]string{"undefined", "null", "false", "true", "hole"}[boxed-layout.Undefined]
	default:
		return fmt.Sprintf("%#x", uint64(boxed))
	}
}
