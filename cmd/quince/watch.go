package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"quince"
	"quince/cache"
)

const (
	watchTick = 50 * time.Millisecond
	// stopTime is how long a program has to end, once it is asked to.
	stopTime = 2 * time.Second
)

// watch builds a program whenever what it is made from changes, and gives each result to use. If that returns a
// command, it runs until the next change. Only a signal ends this.
func watch(entry string, o quince.Options, use func(*quince.Result) (*exec.Cmd, error)) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	for files := append([]string{entry}, o.Profiles...); ; {
		start := time.Now()
		result, err := build(entry, o)
		var command *exec.Cmd
		if err == nil {
			files = slices.Concat(result.Sources, result.Profiles, []string{entry})
			command, err = use(result)
		} else if diagnostic, ok := errors.AsType[*quince.Diagnostic](err); ok {
			files = append(files, diagnostic.File.Path)
		}
		if command != nil && err == nil {
			err = command.Start()
		}
		if err != nil {
			printError(err)
			command = nil
		}
		// Programs write files of their own, so a folder counts only while a missing file may be the trouble.
		inputs := cache.Survey(files, err != nil)
		stop := supervise(command)
		for !inputs.ChangedSince(start) && inputs.AreCurrent() {
			select {
			case <-signals:
				stop()
				return nil
			case <-time.After(watchTick):
			}
		}
		stop()
		time.Sleep(watchTick) // an editor may save in several steps
		fmt.Fprintln(os.Stderr, "quince: rebuilding")
	}
}

// supervise reports when a command ends by itself, and returns a function that ends it.
func supervise(command *exec.Cmd) (stop func()) {
	if command == nil {
		fmt.Fprintln(os.Stderr, "quince: waiting for changes")
		return func() {}
	}
	ended, stopping := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		_ = command.Wait() // its state says all
		select {
		case <-stopping:
		default:
			fmt.Fprintf(os.Stderr, "quince: %v; waiting for changes\n", command.ProcessState)
		}
	}()
	return func() {
		close(stopping)
		_ = command.Process.Signal(syscall.SIGTERM) // it may have ended
		defer time.AfterFunc(stopTime, func() { _ = command.Process.Kill() }).Stop()
		<-ended
	}
}
