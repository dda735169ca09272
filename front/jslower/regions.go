package jslower

// Abrupt completions. A throw follows exception edges to a landing. A break, continue or return walks
// out through the regions around it, closing each iterator in line and passing through each finally
// block. A finally block is lowered once: whoever enters it leaves the number of a route, and the
// block ends by switching to the rest of that walk.
//
//	for (const x of xs)
//	  try { return x } finally { f() }    // route 2: f(), then close xs, then return

import (
	"slices"

	"quince/front/scope"
	"quince/front/syntax"
	"quince/ssa"
)

// A region is code that a jump may target, or that has something to do when a jump leaves it.
type region struct {
	parent  *region
	landing *ssa.Block // the one in force outside it
	loops   int        // among it and those around it

	labels              []string
	breakTo, continueTo *ssa.Block
	plainBreak          bool // a "break" with no label stops here

	close     func()
	finalizer *finalizer
}

// A finalizer is the entrance to a finally block.
type finalizer struct {
	entry        *ssa.Block
	route, value ssa.Local
	routes       []func() // each goes on with an interrupted completion
}

// MaxLoopDepth bounds the nesting of one function's loops, which takes time by its square.
const MaxLoopDepth = 256

func (l *lowerer) within(r *region, body func()) {
	if r.parent, r.landing = l.region, l.Landing; r.parent != nil {
		r.loops = r.parent.loops
	}
	if r.continueTo != nil {
		if r.loops++; r.loops > MaxLoopDepth {
			l.fail("Loops are nested too deeply: the limit is %d", MaxLoopDepth)
		}
	}
	l.region = r
	body()
	l.region = r.parent
}

func (l *lowerer) breakTo(label string) {
	r := l.region
	for r.breakTo == nil || !(label == "" && r.plainBreak || slices.Contains(r.labels, label)) {
		r = r.parent
	}
	l.unwind(r, nil, func(*ssa.Value) { l.Jump(r.breakTo) })
}

func (l *lowerer) continueTo(label string) {
	r := l.region
	for r.continueTo == nil || label != "" && !slices.Contains(r.labels, label) {
		r = r.parent
	}
	l.unwind(r, nil, func(*ssa.Value) { l.Jump(r.continueTo) })
}

// returnWith is a return completion: it runs finally blocks, closes iterators and leaves the function.
func (l *lowerer) returnWith(value *ssa.Value) {
	pos := l.where
	l.unwind(nil, value, func(value *ssa.Value) {
		l.Landing = l.outermostLanding()
		l.at(pos)
		l.leave(value)
	})
}

// unwind leaves the regions inside target, carrying a value if there is one, and then arrives.
func (l *lowerer) unwind(target *region, value *ssa.Value, arrive func(value *ssa.Value)) {
	defer func(r *region, landing *ssa.Block) { l.region, l.Landing = r, landing }(l.region, l.Landing)
	for l.region != target {
		r := l.region
		l.region, l.Landing = r.parent, r.landing
		if r.close != nil {
			r.close()
		}
		if f := r.finalizer; f != nil {
			f.enter(l, value, func(value *ssa.Value) { l.unwind(target, value, arrive) })
			return
		}
	}
	arrive(value)
}

func (f *finalizer) enter(l *lowerer, value *ssa.Value, then func(value *ssa.Value)) {
	if value != nil {
		l.Set(f.value, value)
	}
	f.routes = append(f.routes, func() {
		if value == nil {
			then(nil)
		} else {
			then(l.Get(f.value))
		}
	})
	l.Set(f.route, l.int32(len(f.routes)))
	l.Jump(f.entry)
}

func (l *lowerer) throw(value *ssa.Value) { l.raise("core.Throw", value) }

// catching lowers body, and then handler for what it throws. Both go on to the code that follows.
func (l *lowerer) catching(body func(), handler func(exception *ssa.Value)) {
	outside, landing, done := l.Landing, l.NewColdBlock(), l.NewBlock()
	l.join(l.NewBlock()) // what the present block throws goes elsewhere
	l.Landing = landing
	body()
	l.Landing = outside
	l.Jump(done)
	l.Enter(landing)
	handler(l.runtime("core.TakeException"))
	l.join(done)
}

// closing lowers body, and calls close on every way out of it but its end.
func (l *lowerer) closing(close func(quietly bool), body func()) {
	l.within(&region{close: func() { close(false) }}, func() {
		l.catching(body, func(exception *ssa.Value) {
			close(true)
			l.throw(exception)
		})
	})
}

// finally lowers body, and then cleanup on every way out of it. If absorb is not nil it is given an
// exception, which cleanup must then throw.
func (l *lowerer) finally(body func(), absorb func(exception *ssa.Value), cleanup func()) {
	f := &finalizer{entry: l.NewBlock(), route: l.Func.NewLocal(ssa.I32), value: l.Func.NewLocal(ssa.Boxed)}
	l.within(&region{finalizer: f}, func() {
		l.catching(body, func(exception *ssa.Value) {
			if absorb != nil {
				absorb(exception)
			} else {
				f.enter(l, exception, l.throw)
			}
		})
	})
	l.Set(f.route, l.int32(0))
	l.join(f.entry)
	cleanup()

	done := l.NewBlock()
	numbers, blocks := make([]int64, len(f.routes)), make([]*ssa.Block, len(f.routes))
	for i := range f.routes {
		numbers[i], blocks[i] = int64(i+1), l.NewBlock()
	}
	if len(blocks) == 0 {
		l.Jump(done)
	} else {
		l.Switch(l.Get(f.route), numbers, blocks, done)
	}
	for i, route := range f.routes {
		l.Enter(blocks[i])
		route()
	}
	l.Enter(done)
}

func (l *lowerer) tryStatement(s *syntax.Try) {
	l.tryDepth++
	defer func() { l.tryDepth-- }()
	body := func() { l.statement(s.Body) }
	if s.Catch != nil {
		tried := body
		body = func() {
			l.catching(tried, func(exception *ssa.Value) {
				l.inScope(s.Catch, func() {
					if s.Catch.Param != nil {
						l.bindElement(syntax.Element{Target: s.Catch.Param}, initialize, just(exception))
					}
					l.statement(s.Catch.Body)
				})
			})
		}
	}
	if s.Finally == nil {
		body()
		return
	}
	l.finally(body, nil, func() { l.statement(s.Finally) })
}

// disposing lowers the body of a scope, and disposes of what its "using" declarations hold
// (DisposeResources, in the proposal for explicit resource management).
func (l *lowerer) disposing(s *scope.Scope, body func()) {
	if !s.Using && !s.AwaitUsing {
		body()
		return
	}
	enclosing, resources := l.resources, l.runtime("lang.NewResources")
	suppress := func(exception *ssa.Value) { l.runtime("lang.Suppress", resources, exception) }
	l.resources = resources
	l.finally(body, suppress, func() {
		again := l.NewBlock()
		l.join(again)
		pending, waits := l.runtimePair("lang.Dispose", resources)
		if s.AwaitUsing {
			l.when(waits, func() {
				l.catching(func() { l.await(pending) }, suppress)
				l.Jump(again)
			})
		}
	})
	l.resources = enclosing
}
