package passes

import (
	"quince/obj"
	"quince/ssa"
	"quince/ssa/patterns"
)

// A matcher is made as it should run, so it needs little more than its constants folded.
var patternPasses = append([]pass{tidy, simplify, cold}, finishPasses...)

// Patterns adds machine code for the regular expression literals of finished functions.
func Patterns(funcs []*ssa.Func, data []*obj.Symbol, o *Options) ([]*ssa.Func, []*obj.Symbol, error) {
	if !o.enabled("patterns") {
		return funcs, data, nil
	}
	matchers := patterns.Lower(data, funcs)
	for _, f := range matchers {
		data, f.Data = append(data, f.Data...), nil
	}
	return append(funcs, matchers...), data, each(matchers, func(f *ssa.Func) error { return run(f, o, patternPasses) })
}
