// Package jobs holds what is waiting to run as soon as the stack is empty: microtasks, the callbacks of
// process.nextTick, and reports of rejections. It imports core.
package jobs

import (
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
)

// Value is a JavaScript value.
type Value = layout.Value

const undefined = layout.Undefined

// A Job is something to do. It may start a longer struct. A promise's reaction is a job from the
// start, which moves from the promise's list to the queue when that is settled.
type Job struct {
	layout.Header
	Next          *Job
	Code          uintptr // a func(*Job)
	Target, Value Value
	Rejected      bool
}

// Start fills in the job at the start of a new struct, and returns it. A literal would overwrite the header.
//
//quince:inline always
func (j *Job) Start(code uintptr, target Value) *Job {
	j.Code, j.Target = code, target
	return j
}

// A Queue runs jobs in the order in which they came.
type Queue struct{ First, Last *Job }

// Push adds a job whose Next is nil.
//
//quince:inline always
func (q *Queue) Push(job *Job) {
	if q.First == nil {
		q.First = job
	} else {
		q.Last.Next = job
	}
	q.Last = job
}

// Pop takes the first job. It is unlinked, so that an old one cannot keep younger ones alive.
//
//quince:inline always
func (q *Queue) Pop() *Job {
	job := q.First
	if q.First = job.Next; job.Next == nil {
		q.Last = nil
	}
	intrinsic.Init(&job.Next, nil)
	return job
}

// RunFirst takes the first job and runs it.
//
//quince:inline always
func (q *Queue) RunFirst() {
	job := q.Pop()
	intrinsic.FunctionAt[func(*Job)](job.Code)(job)
}

// Pending has the queues. A program that links it gets them drained.
var Pending struct{ Microtasks, Ticks, Reports Queue }

// AfterDrain, if set, runs each time that the queues have been emptied.
var AfterDrain func()

// Enqueue adds a microtask. The code is that of a func(*Job).
//
//quince:inline
func Enqueue(code uintptr, target, value Value) {
	Pending.Microtasks.Push(&Job{Code: code, Target: target, Value: value})
}

// Callback makes a job that calls a function with no arguments.
func Callback(f Value) *Job { return &Job{Code: intrinsic.Code(call), Target: f} }

func call(job *Job) { core.Call0(job.Target, undefined) }

//quince:primitive
func EnqueueMicrotask(f Value) { Pending.Microtasks.Push(Callback(f)) }

// NextTick adds a function to the queue of process.nextTick.
//
//quince:primitive
func NextTick(f Value) { Pending.Ticks.Push(Callback(f)) }

// RunMicrotasks empties the queue of microtasks. An ES module is itself one, so this follows it.
//
//quince:when jobs.Pending
func RunMicrotasks() {
	for Pending.Microtasks.First != nil {
		Pending.Microtasks.RunFirst()
	}
}

// Drain empties all the queues, in Node's order. If a job throws, calling it again goes on with the rest.
//
//quince:primitive
//quince:when jobs.Pending
func Drain() {
	for p := &Pending; p.Ticks.First != nil || p.Microtasks.First != nil || p.Reports.First != nil; {
		for p.Ticks.First != nil {
			p.Ticks.RunFirst()
		}
		if RunMicrotasks(); p.Ticks.First != nil {
			continue
		}
		for last := p.Reports.Last; p.Reports.First != nil; {
			first := p.Reports.First
			if p.Reports.RunFirst(); first == last {
				break
			}
		}
		if AfterDrain != nil {
			AfterDrain()
		}
	}
	if AfterDrain != nil {
		AfterDrain()
	}
}
