package quince

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"quince/library"
	"quince/link"
	"quince/ssa/passes"
	"quince/target"
)

// Options say what to build. The zero value makes an executable for the host.
type Options struct {
	Target string // such as "linux-arm64"; empty for the host
	CPU    string // such as "neoverse-v1"; empty for the target's baseline
	Script bool   // read the entry as a classic script

	Emit  Emit
	Debug bool   // add DWARF, and a place to stop at each statement
	Strip bool   // leave out the names of symbols
	Func  string // in a listing, keep only this function and its clones; it may be one of the runtime's

	Disable  []string // names from Optimizations
	Verify   bool     // check the compiler's own work after every pass
	GCStress int      // make the program collect, and verify its heap, at every so many allocations
	Stats    bool     // make the program print the collector's counts as it exits
}

// Emit is a form of output.
type Emit string

// The forms of output.
const (
	Executable Emit = ""
	Object     Emit = "obj"   // the whole program, for another linker to finish
	Assembly   Emit = "asm"   // in GNU syntax
	SSA        Emit = "ssa"   // as the back end gets it
	Facts      Emit = "facts" // the JavaScript operations, with what is proven of each
	Size       Emit = "size"  // what takes the room in the executable, and why it is kept
)

// shaking is the linker's dropping of the built-ins that a program cannot reach.
const shaking = "shake"

// Optimizations lists what Options.Disable may name.
func Optimizations() []string { return append(passes.Optional(), shaking) }

func (o Options) disables(name string) bool { return slices.Contains(o.Disable, name) }

func (o Options) link(t target.Target) link.Options {
	return link.Options{
		OS: t.OS, Arch: t.Arch, Object: o.Emit == Object, Debug: o.Debug, Strip: o.Strip,
		KeepAll: o.disables(shaking), Stress: o.GCStress, Stats: o.Stats,
	}
}

// config checks the options, and returns those that the runtime depends on.
func (o Options) config() (library.Config, error) {
	t, err := target.Parse(o.Target, o.CPU)
	config := library.Config{Target: t, Verify: o.Verify}
	switch {
	case err != nil:
		return config, err
	case !slices.Contains([]Emit{Executable, Object, Assembly, SSA, Facts, Size}, o.Emit):
		return config, fmt.Errorf("cannot emit %q: choose from exe, obj, asm, ssa, facts, size", o.Emit)
	case o.Func != "" && (o.Emit == Executable || o.Emit == Object || o.Emit == Size):
		return config, errors.New("one function can be shown only as asm or ssa")
	case o.Debug && o.Strip:
		return config, errors.New("a program cannot be both stripped and built for a debugger")
	case o.GCStress < 0:
		return config, errors.New("the number of allocations between collections cannot be negative")
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(o.Disable))) {
		if !slices.Contains(Optimizations(), name) {
			return config, fmt.Errorf("cannot disable %q: choose from %s", name, strings.Join(Optimizations(), ", "))
		}
		if name != shaking {
			config.Disable = append(config.Disable, name)
		}
	}
	return config, nil
}
