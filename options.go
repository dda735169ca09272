package quince

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"quince/internal/tamper"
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
	// Root, if set, is a folder. Where the program sees the path of a source under it, it sees that path under
	// the executable's folder.
	Root string

	Emit  Emit
	Debug bool   // add DWARF, and a place to stop at each statement
	Strip bool   // leave out the names of symbols
	Func  string // in a listing, keep only this function and its clones; it may be one of the runtime's

	Profiles     []string // files, besides those that the project and its packages have
	StrictNative bool     // reject what defeats proofs for the whole program
	Explain      bool     // see Result.Explanation
	Disable      []string // names from Optimizations

	Verify      bool // check the compiler's own work after every pass
	VerifyFacts bool // make the program test each proven fact, and exit 86 at a false one
	GCStress    int  // make the program collect, and verify its heap, at every so many allocations
	Stats       bool // make the program print the collector's counts as it exits

	// Instrument makes the program count something, and write that to CountsFile, which must exist, as it ends.
	// Package measure does all of that.
	Instrument Instrument
	CountsFile string

	// Progress, if set, is told each stage of the build as it starts.
	Progress func(stage string) `json:"-"`
	// Tamper is for quince's own tests.
	Tamper *tamper.Hooks `json:"-"`
}

// Instrument is what a program can be made to count.
type Instrument uint8

// What can be counted.
const (
	ForProfile      Instrument = 1 + iota // see Result.Profile
	ForInstructions                       // see obj.DecodeCounts
	ForMemory                             // five words: allocations, their bytes, minor and major collections, peak bytes
)

// Emit is a form of output.
type Emit string

// The forms of output.
const (
	Executable Emit = ""
	Object     Emit = "obj"    // the whole program, for another linker to finish
	Assembly   Emit = "asm"    // in GNU syntax
	Census     Emit = "census" // what the machine code of each function has
	SSA        Emit = "ssa"    // as the back end gets it
	Facts      Emit = "facts"  // the JavaScript operations, with what is proven of each
	Size       Emit = "size"   // what takes the room in the executable, and why it is kept
)

func (e Emit) isListing() bool { return e == Assembly || e == Census || e == SSA }

// The switches that are not those of passes.
const (
	shaking  = "shake"    // the linker's dropping of the built-ins that a program cannot reach
	profiles = "profiles" // the use of any
)

// Optimizations lists what Options.Disable may name.
func Optimizations() []string { return append(passes.Optional(), profiles, shaking) }

func (o Options) report(stage string) {
	if o.Progress != nil {
		o.Progress(stage)
	}
}

func (o Options) disables(name string) bool { return slices.Contains(o.Disable, name) }

func (o Options) link(t target.Target) link.Options {
	return link.Options{
		OS: t.OS, Arch: t.Arch, Object: o.Emit == Object, Debug: o.Debug, Strip: o.Strip,
		KeepAll: o.disables(shaking), Stress: o.GCStress, Stats: o.Stats,
		CountsFile: o.CountsFile, Usage: o.Instrument == ForMemory, Rooted: o.Root != "", Sealed: o.StrictNative,
	}
}

// config checks the options, and returns those that the runtime depends on.
func (o Options) config() (library.Config, error) {
	t, err := target.Parse(o.Target, o.CPU)
	config := library.Config{Target: t, Verify: o.Verify, Counts: o.Instrument == ForInstructions}
	switch {
	case err != nil:
		return config, err
	case !slices.Contains([]Emit{Executable, Object, Assembly, Census, SSA, Facts, Size}, o.Emit):
		return config, fmt.Errorf("cannot emit %q: choose from exe, obj, asm, census, ssa, facts, size", o.Emit)
	case o.Func != "" && !o.Explain && (o.Emit == Executable || o.Emit == Object || o.Emit == Size):
		return config, errors.New("one function can be shown only as asm, census, ssa or facts")
	case o.Debug && o.Strip:
		return config, errors.New("a program cannot be both stripped and built for a debugger")
	case (o.Instrument == 0) != (o.CountsFile == ""):
		return config, errors.New("an instrumented program needs a file for its counts, and no other takes one")
	case o.GCStress < 0:
		return config, errors.New("the number of allocations between collections cannot be negative")
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(o.Disable))) {
		if !slices.Contains(Optimizations(), name) {
			return config, fmt.Errorf("cannot disable %q: choose from %s", name, strings.Join(Optimizations(), ", "))
		}
		if name != shaking && name != profiles {
			config.Disable = append(config.Disable, name)
		}
	}
	return config, nil
}
