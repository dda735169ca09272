// Package loop is the event loop. Each turn runs the timers that are due, the callbacks of ready
// descriptors and of finished work, and the immediates, as libuv's does. It imports core, jobs and sys.
package loop

import (
	"quince/runtime/core"
	"quince/runtime/jobs"
	"quince/runtime/layout"
	"quince/runtime/sys"
)

// Value is a JavaScript value.
type Value = layout.Value

// A hook is a function that runs all of the timers or all of the immediates.
type hook struct {
	run   Value // 0 unless there is something to run
	holds bool  // it keeps the program alive
}

type watcher struct {
	layout.Header
	hook
	request sys.PollRequest
}

type phase uint8

const (
	timersPhase phase = iota
	pollPhase
	eventsPhase
	immediatesPhase
)

// state is the whole loop. A program that links it has it run.
var state struct {
	timers, immediates hook
	due                float64 // when the first timer is, in milliseconds
	watchers           []*watcher
	requests           []sys.PollRequest
	started            bool

	// Where the present turn is, so that it can go on after an exception that a listener has taken.
	phase            phase
	ready            []*watcher
	later, finishing jobs.Queue
}

// LoopTime returns the milliseconds since some fixed time.
//
//quince:primitive
func LoopTime() float64 { return float64(sys.Monotonic()) / 1e6 }

func (h *hook) set(run Value, holds bool) {
	if h.run, h.holds = run, holds; run == layout.Undefined {
		h.run, h.holds = 0, false
	}
}

//quince:primitive
func ScheduleTimers(run Value, due float64, holds bool) {
	state.timers.set(run, holds)
	state.due = due
}

//quince:primitive
func ScheduleImmediates(run Value, holds bool) { state.immediates.set(run, holds) }

//quince:primitive
func Later(callback Value) { state.later.Push(jobs.Callback(callback)) }

func find(fd int32, writable bool) (request sys.PollRequest, index int) {
	if request = (sys.PollRequest{Descriptor: fd, Events: sys.Readable}); writable {
		request.Events = sys.Writable
	}
	for index < len(state.watchers) && state.watchers[index].request != request {
		index++
	}
	return request, index
}

//quince:primitive
func Watch(fd int32, writable bool, callback Value, holds bool) {
	request, i := find(fd, writable)
	if i == len(state.watchers) {
		state.watchers = append(state.watchers, &watcher{request: request})
	}
	state.watchers[i].set(callback, holds)
}

//quince:primitive
func Unwatch(fd int32, writable bool) {
	if _, i := find(fd, writable); i < len(state.watchers) {
		state.watchers[i].set(layout.Undefined, false)
		state.watchers = state.watchers[:i+copy(state.watchers[i:], state.watchers[i+1:])]
	}
}

func isBusy() bool { return state.immediates.holds || state.later.First != nil }

func isAlive() bool {
	for _, w := range state.watchers {
		if w.holds {
			return true
		}
	}
	return state.timers.holds || isBusy()
}

// Run turns the loop until nothing keeps the program alive, and sets a flag if it turned at all. If a
// callback throws, calling it again goes on with the same turn.
//
//quince:when loop.state
func Run(turned *bool) {
	if state.phase == timersPhase && !isAlive() {
		return
	}
	if !state.started {
		start()
	}
	for *turned = true; ; state.phase = (state.phase + 1) % (immediatesPhase + 1) {
		switch state.phase {
		case timersPhase:
			if state.timers.run != 0 && LoopTime() >= state.due {
				call(state.timers.run)
			}
			if !isAlive() {
				return
			}
		case pollPhase:
			poll()
		case eventsPhase:
			runEvents()
		case immediatesPhase:
			if state.immediates.run != 0 {
				call(state.immediates.run)
			}
		}
	}
}

// start waits for a timer that is at most a millisecond away. Node takes about that long to reach its
// loop, so programs are used to a timeout of 0 from a module coming before an immediate.
func start() {
	for state.started = true; state.timers.run != 0; {
		left := state.due - LoopTime()
		if left <= 0 || left > 1 {
			return
		}
		sys.Poll(nil, int64(left*1e6)+1)
	}
}

func call(callback Value) {
	core.Call0(callback, layout.Undefined)
	jobs.Drain()
}

// poll waits for the next thing to do.
func poll() {
	wait := int64(-1)
	if isBusy() {
		wait = 0
	} else if state.timers.run != 0 {
		wait = max(0, int64((state.due-LoopTime())*1e6)+1)
	}
	state.finishing, state.later = state.later, jobs.Queue{}
	if wait == 0 && len(state.watchers) == 0 {
		return
	}
	state.requests = state.requests[:0]
	for _, w := range state.watchers {
		state.requests = append(state.requests, w.request)
	}
	sys.Poll(state.requests, wait)
	for i, request := range state.requests {
		if request.Happened != 0 {
			state.ready = append(state.ready, state.watchers[i])
		}
	}
}

func runEvents() {
	for len(state.ready) > 0 {
		w := state.ready[0]
		if state.ready = state.ready[1:]; w.run != 0 {
			call(w.run)
		}
	}
	for state.finishing.First != nil {
		state.finishing.RunFirst()
		jobs.Drain()
	}
}
