// Package parallel spreads independent work over the processors, with results that do not depend on
// the order in which it ran. It imports nothing of quince.
package parallel

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
)

// Map returns the result of work on each item, and the error of the earliest item that failed. A
// panic becomes an error.
func Map[T, R any](items []T, work func(T) (R, error)) ([]R, error) {
	results, errs := make([]R, len(items)), make([]error, len(items))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			for i := int(next.Add(1) - 1); i < len(items); i = int(next.Add(1) - 1) {
				errs[i] = Guard(func() (err error) {
					results[i], err = work(items[i])
					return err
				})
			}
		})
	}
	workers.Wait()
	return results, cmp.Or(errs...)
}

// Each is Map for work that has no result.
func Each[T any](items []T, work func(T) error) error {
	_, err := Map(items, func(item T) (struct{}, error) { return struct{}{}, work(item) })
	return err
}

// Do is Each for work that cannot fail. It passes on a panic.
func Do[T any](items []T, work func(T)) {
	if err := Each(items, func(item T) error { work(item); return nil }); err != nil {
		panic(err)
	}
}

// Both does two things at once.
func Both(first, second func()) { Do([]func(){first, second}, func(work func()) { work() }) }

var errInternal = errors.New("internal error")

// Guard runs work, and turns its panic into an error. With QUINCE_TRACE set, that has Go's stack too.
func Guard(work func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			if err, _ = cause.(error); errors.Is(err, errInternal) {
				return
			}
			if err = fmt.Errorf("%w: %v", errInternal, cause); os.Getenv("QUINCE_TRACE") != "" {
				err = fmt.Errorf("%w\n%s", err, debug.Stack())
			}
		}
	}()
	return work()
}
