package facts

import (
	"fmt"
	"slices"
	"strings"

	"quince/ssa"
)

// String returns the instance's function with the type of each value that it reaches.
func (in *Instance) String() string {
	var out strings.Builder
	fmt.Fprintf(&out, "instance %s: %v\n", in.Name, in.Result())
	for _, b := range in.Func.Blocks {
		if !in.Reaches(b) {
			continue
		}
		fmt.Fprintf(&out, "%v: %v -> %v\n", b, b.Controls, b.Succs)
		for v := range b.All {
			out.WriteString("\t" + v.Definition())
			if v.Rep != ssa.None {
				fmt.Fprintf(&out, ": %v", in.Type(v))
			}
			if !in.Quiet(v) {
				out.WriteString(" (loud)")
			}
			if slices.Contains(in.analysis.patches.causes, v) {
				out.WriteString(" (may help to patch a built-in)")
			}
			if o := in.madeBy(v); o != nil && o.Escaped && o.Cause != nil {
				fmt.Fprintf(&out, " (escapes in %s at %s)", o.Cause.Block.Func.Name, o.Cause.Definition())
			}
			out.WriteByte('\n')
		}
	}
	return out.String()
}

func (in *Instance) madeBy(v *ssa.Value) *Object {
	if v.Op == ssa.OpNewClosure {
		return in.Type(v).Single()
	}
	return in.sites[v]
}
