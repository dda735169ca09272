package passes

import (
	"runtime"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"quince/obj"
	"quince/ssa"
	"quince/ssa/facts"
	"quince/ssa/lower"
	"quince/ssa/opt"
	"quince/ssa/speculate"
)

// Prepare tidies a program, as JavaScript and profiles need it.
func Prepare(p *ssa.Program, o *Options) error {
	return each(p.Funcs, func(f *ssa.Func) error { return run(f, o, sourcePasses) })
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

// JavaScript compiles a prepared program to finished machine functions and the data that they use.
func JavaScript(p *ssa.Program, o *Options) ([]*ssa.Func, []*obj.Symbol, error) {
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
	nodes := make([]*opt.Node, len(instances))
	index := map[*facts.Instance]int{}
	for i, in := range instances {
		index[in] = i
	}
	err = each(instances, func(in *facts.Instance) error {
		n := &opt.Node{Func: in.Func, Callee: program.Callee(in), Hot: in.Boxed && in.Heat == facts.Hot, Unused: in.Heat == facts.Unused && in.Boxed}
		if in.Measured {
			n.Hot, n.Measured = in.Heat == facts.Hot, true
		}
		nodes[index[in]] = n
		if err := guard("lowering", in.Name, func() { n.Func = program.Lower(in) }); err != nil {
			return err
		}
		return run(n.Func, o, earlyPasses)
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
	if nodes, err = splitCoroutines(keepListed(nodes, p.Roots, o), o); err != nil {
		return nil, nil, err
	}
	funcs := make([]*ssa.Func, len(nodes))
	for i, n := range nodes {
		funcs[i] = n.Func
	}
	return funcs, data, each(nodes, func(n *opt.Node) error { return run(n.Func, o, latePasses(n, graph)) })
}

// each does the same to some items in parallel, and returns the first item's error.
func each[T any](items []T, do func(T) error) error {
	errs := make([]error, len(items))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	const batch = 16
	for first := 0; first < len(items); first += batch {
		group.Go(func() error {
			for i := first; i < min(first+batch, len(items)); i++ {
				errs[i] = do(items[i])
			}
			return nil
		})
	}
	_ = group.Wait()
	if i := slices.IndexFunc(errs, func(err error) bool { return err != nil }); i >= 0 {
		return errs[i]
	}
	return nil
}

// inlineBottomUp optimises each function once those that it may inline are finished.
func inlineBottomUp(nodes []*opt.Node, graph opt.CallGraph, o *Options) error {
	done := make([]chan struct{}, len(nodes))
	for i := range done {
		done[i] = make(chan struct{})
	}
	return each(nodes, func(n *opt.Node) error {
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

func keepListed(nodes []*opt.Node, roots []*ssa.Func, o *Options) []*opt.Node {
	if o.Listed == nil {
		return keepReachable(nodes, roots)
	}
	unlisted := func(n *opt.Node) bool { return !o.Listed(n.Func.Name) }
	listed := slices.DeleteFunc(slices.Clone(nodes), unlisted)
	if nodes = keepReachable(nodes, roots); slices.ContainsFunc(nodes, func(n *opt.Node) bool { return !unlisted(n) }) {
		return nodes
	}
	return listed
}

// keepReachable drops the functions that nothing refers to any more, and the stores to static
// variables that nothing loads.
func keepReachable(nodes []*opt.Node, roots []*ssa.Func) []*opt.Node {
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
	return slices.DeleteFunc(nodes, func(n *opt.Node) bool { return !used[n.Func.Name] })
}
