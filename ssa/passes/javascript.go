package passes

import (
	"slices"
	"strings"

	"quince/obj"
	"quince/parallel"
	"quince/ssa"
	"quince/ssa/facts"
	"quince/ssa/lower"
	"quince/ssa/opt"
	"quince/ssa/patterns"
	"quince/ssa/speculate"
)

// Prepare tidies a program, as JavaScript and profiles need it.
func Prepare(p *ssa.Program, o *Options) error {
	return parallel.Each(p.Funcs, func(f *ssa.Func) error { return run(f, o, sourcePasses) })
}

// analyse proves and guesses what it can about a prepared program.
func analyse(p *ssa.Program, o *Options) (result *facts.Result, err error) {
	var bodies map[string]*ssa.Func
	if library, ok := o.Runtime.(facts.Library); ok && !o.Open && o.enabled("callbacks") {
		own := len(p.Funcs)
		bodies = facts.AddBuiltins(p, library)
		if err := Prepare(&ssa.Program{Funcs: p.Funcs[own:]}, o); err != nil {
			return nil, err
		}
	}
	err = guard("the analysis", "the whole program", func() {
		result = facts.Analyze(p, facts.Options{
			Runtime: o.Runtime, Open: o.Open, Clones: o.enabled("clones"), Heap: o.enabled("heap"), Bodies: bodies,
			Work: o.Observations.Work, Sealed: o.Sealed, Falsify: o.Tamper.Falsify,
		})
		if o.enabled("speculate") {
			speculate.Run(result, speculate.Options{Runtime: o.Runtime, Observed: o.Observations.Values, Twins: o.enabled("twins"), Fails: o.Tamper.Fails})
		}
	})
	return result, err
}

// JavaScript compiles a prepared program. It returns what deliver makes of each machine function, and the data that
// those use. Functions are delivered in parallel as they are finished, so that few are at their full size at once.
func JavaScript[T any](p *ssa.Program, o *Options, deliver func(*ssa.Func) (T, error)) ([]T, []*obj.Symbol, error) {
	result, err := analyse(p, o)
	if err != nil {
		return nil, nil, err
	}
	program, instances := lower.NewProgram(result, lower.Options{
		Runtime: o.Runtime, FloatToJS: o.Target.FloatToJS, VerifyFacts: o.VerifyFacts, OneCompare: o.enabled("compare"),
	})
	if o.Analysed != nil {
		if err := o.Analysed(result, instances); err != nil {
			return nil, nil, err
		}
	}
	nodes, err := parallel.Map(instances, func(in *facts.Instance) (*opt.Node, error) {
		n := &opt.Node{Func: in.Func, Callee: program.Callee(in), Hot: in.Boxed && in.Heat == facts.Hot, Unused: in.Heat == facts.Unused && in.Boxed}
		if in.Measured {
			n.Hot, n.Measured = in.Heat == facts.Hot, true
		}
		if err := guard("lowering", in.Name, func() { n.Func = program.Lower(in) }); err != nil {
			return nil, err
		}
		return n, run(n.Func, o, earlyPasses)
	})
	if err != nil {
		return nil, nil, err
	}
	data := slices.Concat(p.Data, program.Data())
	for _, f := range p.Funcs {
		data = append(data, f.Data...)
	}
	for _, n := range nodes {
		data, n.Data, n.Func.Data = append(data, n.Func.Data...), n.Func.Data, nil
	}

	graph := opt.NewCallGraph(nodes)
	graph.SummarizeEffects(nodes)
	if err := inlineBottomUp(nodes, graph, o); err != nil {
		return nil, nil, err
	}
	if o.enabled("merge") {
		opt.MergeClones(nodes)
	}
	nodes, used := keepListed(nodes, p.Roots, o)
	if nodes, err = splitCoroutines(nodes, o); err != nil {
		return nil, nil, err
	}
	var matchers []*ssa.Func
	if !o.Open && o.enabled("patterns") {
		matchers = patterns.Lower(data, used)
	}
	for _, f := range matchers {
		nodes, data, f.Data = append(nodes, &opt.Node{Func: f}), append(data, f.Data...), nil
	}
	delivered, err := parallel.Map(nodes, func(n *opt.Node) (none T, err error) {
		passes := latePasses(n, graph)
		if slices.Contains(matchers, n.Func) {
			passes = patternPasses
		}
		if err := run(n.Func, o, passes); err != nil {
			return none, err
		}
		return deliver(n.Func)
	})
	return delivered, data, err
}

// Keep delivers a function as it is.
func Keep(f *ssa.Func) (*ssa.Func, error) { return f, nil }

// inlineBottomUp optimises each function once those that it may inline are finished.
func inlineBottomUp(nodes []*opt.Node, graph opt.CallGraph, o *Options) error {
	done := make([]chan struct{}, len(nodes))
	for i := range done {
		done[i] = make(chan struct{})
	}
	return parallel.Each(nodes, func(n *opt.Node) error {
		defer close(done[n.Order])
		for _, callee := range n.Calls {
			if callee.Order < n.Order {
				<-done[callee.Order]
			}
		}
		return run(n.Func, o, middlePasses(n, graph))
	})
}

// splitCoroutines adds the continuation of each function that suspends.
func splitCoroutines(nodes []*opt.Node, o *Options) ([]*opt.Node, error) {
	for _, n := range nodes {
		if !lower.Suspends(n.Func) {
			continue
		}
		split := pass{"coroutines", false, func(f *ssa.Func, o *Options) {
			nodes = append(nodes, &opt.Node{Func: lower.SplitCoroutine(f, o.Runtime), Hot: true})
		}}
		if err := run(n.Func, o, []pass{{"tidy", false, plain((*ssa.Func).ResolveCopies)}, tidy, split}); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

func keepListed(nodes []*opt.Node, roots []*ssa.Func, o *Options) (kept []*opt.Node, used map[string]bool) {
	if o.Listed == nil {
		return keepReachable(nodes, roots)
	}
	unlisted := func(n *opt.Node) bool { return !o.Listed(n.Func.Name) }
	listed := slices.DeleteFunc(slices.Clone(nodes), unlisted)
	if kept, used = keepReachable(nodes, roots); slices.ContainsFunc(kept, func(n *opt.Node) bool { return !unlisted(n) }) {
		return kept, used
	}
	return listed, used
}

// keepReachable drops the functions that nothing refers to any more, and the stores to static
// variables that nothing loads. It also returns the symbols that the rest refer to.
func keepReachable(nodes []*opt.Node, roots []*ssa.Func) ([]*opt.Node, map[string]bool) {
	byName := map[string]*opt.Node{}
	for _, n := range nodes {
		byName[n.Func.Name] = n
	}
	used := map[string]bool{}
	var work []*ssa.Func
	use := func(name string) {
		if n := byName[name]; n != nil && !used[name] {
			work = append(work, n.Func)
		}
		used[name] = true
	}
	for _, f := range roots {
		use(f.Name)
	}
	var stores []*ssa.Value
	isVariable := func(v *ssa.Value) bool {
		return v.Op == ssa.OpAddr && strings.HasPrefix(v.Name(), lower.VariablePrefix)
	}
	for ; len(work) > 0; work = work[1:] {
		for _, b := range work[0].Blocks {
			for _, v := range b.Values {
				switch {
				case v.Op == ssa.OpCall:
					use(v.Callee().Name)
				case v.Op == ssa.OpAddr && !isVariable(v):
					use(v.Name())
				case v.Op == ssa.OpLoad && isVariable(v.Args[0]):
					use(v.Args[0].Name())
				case v.Op == ssa.OpStore && isVariable(v.Args[1]):
					stores = append(stores, v)
				}
			}
		}
	}
	for _, store := range stores {
		if !used[store.Args[1].Name()] {
			store.Remove()
		}
	}
	return slices.DeleteFunc(nodes, func(n *opt.Node) bool { return !used[n.Func.Name] }), used
}
