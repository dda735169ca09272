package target

import (
	"fmt"
	"os/exec"
)

// Launcher returns the words to put before an executable for t in order to run it on this system:
// none on its own kind, and otherwise qemu's. The emulated CPU has no more than t asks for.
func (t Target) Launcher() ([]string, error) {
	host := Host()
	if t.OS != host.OS {
		return nil, fmt.Errorf("cannot run a program for %v on %v", t, host)
	}
	if t.Arch == host.Arch {
		return nil, nil
	}
	emulator, model := "qemu-x86_64", "max"
	if t.Arch == "arm64" {
		emulator = "qemu-aarch64"
		if !t.FloatToJS {
			model = "neoverse-n1"
		}
	}
	path, err := exec.LookPath(emulator)
	if err != nil {
		return nil, fmt.Errorf("running a program for %v on %v needs %s on PATH", t, host, emulator)
	}
	return []string{path, "-cpu", model}, nil
}
