package main

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"
)

const (
	quietTime     = 500 * time.Millisecond // a build that ends sooner shows nothing
	progressTick  = 100 * time.Millisecond
	clearLineCode = "\r\x1b[K"
)

func isTerminal(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0 && os.Getenv("TERM") != "dumb"
}

// showProgress keeps a line up to date with the stage that it is told, until done clears it.
func showProgress(out io.Writer, after time.Duration) (tell func(stage string), done func()) {
	var mutex sync.Mutex
	var timer *time.Timer
	stage, start, shown, stopped := "", time.Now(), false, false
	mutex.Lock()
	defer mutex.Unlock()
	timer = time.AfterFunc(after, func() {
		mutex.Lock()
		defer mutex.Unlock()
		if !stopped {
			fmt.Fprintf(out, "%squince: %s (%.1f s)", clearLineCode, stage, time.Since(start).Seconds())
			shown = true
			timer.Reset(progressTick)
		}
	})
	tell = func(next string) {
		mutex.Lock()
		defer mutex.Unlock()
		stage = next
	}
	return tell, func() {
		mutex.Lock()
		defer mutex.Unlock()
		if stopped = true; shown {
			fmt.Fprint(out, clearLineCode)
		}
	}
}
