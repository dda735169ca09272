package lang

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/jobs"
	"quince/runtime/layout"
	"quince/runtime/promises"
)

type moduleStatus uint8

const (
	linked moduleStatus = iota
	evaluating
	evaluatingAsync
	evaluated
)

// A module is a Cyclic Module Record. Programs have these only if the order of their modules is not
// fixed at compile time.
type module struct {
	layout.Header
	body      Value
	namespace Value // a function that gives the namespace object, if import() can ask for it
	requests  Value // an array of modules
	failure   Value // Hole unless it, or one that it needs, threw
	below     *module

	cycleRoot *module
	parents   []*module // those that wait for it
	finished  Value     // a promise of its end, once something has asked for one

	index, ancestorIndex int32
	order                int32 // not 0 while it has yet to end asynchronously: its place among those
	waitsFor             int32 // how many of its requests have yet to end
	status               moduleStatus
	awaits               bool
}

// asyncModules counts those that have been given an order.
var asyncModules int32

// NewModule makes the record of a module whose body is a function.
func NewModule(body, namespace Value, awaits bool) Value {
	requests := core.NewEmptyArray(0)
	return core.BoxCell(&module{body: body, namespace: namespace, requests: requests, failure: layout.Hole, awaits: awaits})
}

// AddRequest notes the next module that one imports.
func AddRequest(record, requested Value) {
	core.Push(intrinsic.Untag[module](record).requests, requested)
}

// An evaluation is one depth-first walk, which finds cycles as Tarjan's algorithm does.
type evaluation struct {
	top   *module
	count int32
}

// evaluate is ECMA-262 16.2.1.6.1.3. It returns a promise if the module has yet to end, and else undefined.
func evaluate(m *module) Value {
	var e evaluation
	if m.cycleRoot != nil {
		m = m.cycleRoot
	}
	if intrinsic.Try(func() { e.visit(m) }) {
		failure := core.TakeException()
		for at := e.top; at != nil; at = at.below {
			at.status, at.failure, at.order = evaluated, failure, 0
		}
		core.Throw(failure)
	}
	if m.order == 0 {
		return undefined
	}
	if m.finished == 0 {
		m.finished = promises.New()
	}
	return m.finished
}

// visit is InnerModuleEvaluation.
func (e *evaluation) visit(m *module) {
	if m.failure != layout.Hole {
		core.Throw(m.failure)
	}
	if m.status != linked {
		return
	}
	core.CheckStack()
	m.status, m.index, m.ancestorIndex, m.below = evaluating, e.count, e.count, e.top
	e.top = m
	e.count++
	for i := range int32(core.ArrayOf(m.requests).Length) {
		requested := intrinsic.Untag[module](Item(m.requests, i))
		if e.visit(requested); requested.status == evaluating {
			m.ancestorIndex = min(m.ancestorIndex, requested.ancestorIndex)
		} else if requested = requested.cycleRoot; requested.failure != layout.Hole {
			core.Throw(requested.failure)
		}
		if requested.order != 0 {
			m.waitsFor++
			requested.parents = append(requested.parents, m)
		}
	}
	if m.waitsFor == 0 && !m.awaits {
		core.Call0(m.body, undefined)
	} else {
		asyncModules++
		if m.order = asyncModules; m.waitsFor == 0 {
			m.start()
		}
	}
	for m.ancestorIndex == m.index && m.status == evaluating {
		if e.top.status, e.top.cycleRoot = evaluated, m; e.top.order != 0 {
			e.top.status = evaluatingAsync
		}
		e.top = e.top.below
	}
}

// start is ExecuteAsyncModule.
func (m *module) start() {
	promises.Subscribe(core.Call0(m.body, undefined), &jobs.Job{Code: intrinsic.Code(endModule), Target: core.BoxCell(m)})
}

// endModule is AsyncModuleExecutionFulfilled, or Rejected.
func endModule(job *jobs.Job) {
	m := intrinsic.Untag[module](job.Target)
	if job.Rejected {
		m.reject(job.Value)
		return
	}
	if m.status == evaluated {
		return
	}
	m.fulfill()
	for _, next := range m.gatherReady(nil) {
		switch {
		case next.status == evaluated:
		case next.awaits:
			next.start()
		case intrinsic.Try(func() { core.Call0(next.body, undefined) }):
			next.reject(core.TakeException())
		default:
			next.fulfill()
		}
	}
}

func (m *module) fulfill() {
	if m.status, m.order = evaluated, 0; m.finished != 0 {
		promises.Resolve(m.finished, undefined)
	}
}

func (m *module) reject(failure Value) {
	if m.status == evaluated {
		return
	}
	if m.status, m.order, m.failure = evaluated, 0, failure; m.finished != 0 {
		promises.Reject(m.finished, failure)
	}
	for _, parent := range m.parents {
		parent.reject(failure)
	}
}

// gatherReady is GatherAvailableAncestors. It keeps the list in order.
func (m *module) gatherReady(list []*module) []*module {
	for _, parent := range m.parents {
		if parent.failure != layout.Hole || parent.cycleRoot.failure != layout.Hole {
			continue
		}
		if parent.waitsFor--; parent.waitsFor > 0 {
			continue
		}
		list = append(list, parent)
		for i := len(list) - 1; i > 0 && list[i-1].order > parent.order; i-- {
			list[i], list[i-1] = list[i-1], parent
		}
		if !parent.awaits {
			list = parent.gatherReady(list)
		}
	}
	return list
}

// RunMain runs the program's entry.
func RunMain(record Value) {
	if finished := evaluate(intrinsic.Untag[module](record)); finished != undefined {
		jobs.AwaitsMain = true
		promises.Subscribe(finished, &jobs.Job{Code: intrinsic.Code(endMain)})
	}
}

func endMain(job *jobs.Job) {
	if jobs.AwaitsMain = false; job.Rejected {
		promises.Raise(job.Value)
	}
}
