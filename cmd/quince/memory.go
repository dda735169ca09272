package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

const largeBuild = 4 << 20 // bytes live

var isLarge atomic.Bool

// paceCollector lets Go's heap grow to five times what is live, since a build is short; but by no more than
// 600 MB, or half of what is live. It runs again after each collection.
func paceCollector(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(max(50, min(400, 60e9/max(live[0].Value.Uint64(), 1)))))
	if live[0].Value.Uint64() > largeBuild && !isLarge.Swap(true) {
		useHugePages()
	}
	runtime.AddCleanup(new([64]byte), paceCollector, struct{}{})
}
