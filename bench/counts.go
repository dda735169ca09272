package main

import (
	"bytes"
	"log"
	"os/exec"
	"path/filepath"
	"regexp"
)

// countScale suits an emulator.
const countScale = "0.01"

// countInstructions returns how many arm64 instructions quince's and C's versions of a program execute.
func countInstructions(p program, scratch string) (quinceCount, cCount int64) {
	plugin, executable := filepath.Join(scratch, "count.so"), filepath.Join(scratch, "arm64")
	count := func(err error) int64 {
		if err == nil && !exists(plugin) {
			_, err = command("", "gcc", "-shared", "-fPIC", "bench/c/count.c", "-o", plugin)
		}
		var output []byte
		if err == nil {
			output, err = exec.Command("qemu-aarch64", "-cpu", "neoverse-n1", "-plugin", plugin, executable, countScale).CombinedOutput()
		}
		if err != nil {
			log.Printf("counting %s: %v", p.name, err)
			return 0
		}
		return lastNumber(bytes.TrimSpace(regexp.MustCompile(`instructions=\d+`).Find(output)))
	}
	quinceCount = count(build(p, "linux-arm64", executable))
	if p.inC() != "" {
		cCount = count(compileC("aarch64-linux-gnu-gcc", p, executable, "-static"))
	}
	return quinceCount, cCount
}
