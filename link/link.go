// Package link makes an executable. The program's symbols and the archive of the runtime go in; a
// static ELF file, a signed Mach-O file or a relocatable object comes out, with only what its entry
// reaches, the static heap, and the tables that the runtime reads. It imports obj, ssa, arm64/asm,
// library/builtins, runtime/layout and its own debuginfo.
//
// Besides the names with the prefixes of package obj, it defines:
//
//	weak:NAME     the address of NAME if something else keeps it, or else 0
//	link.tables   the layout.Tables
//	link:sites    the table by PC; see sites.go
//	link:roots    a count, then the relative address and the run of each root in data
//	link:objects  a count, then the relative address of each built-in object
//	link:stress   Options.Stress, in a word
//	link:stats    whether allocations are counted, in a word
//	link:counts   the relative addresses of the start and end of the counters, and Options.CountsFile with a zero
//
// and, for macOS, the bridges to libSystem that darwin.go lists.
//
// A relative address is 32 bits, counted from its own place. The names option:stress, option:stats,
// option:counts and option:root count as kept when their option is set, and so serve as conditions of //quince:when.
package link

import (
	"errors"
	"fmt"

	"quince/obj"
)

// Options say what to link for.
type Options struct {
	OS   string // darwin, or else it is Linux
	Arch string // arm64 or amd64
	// Entry is the function at which the process starts. If it is empty, the runtime starts and calls
	// the boxed entry at the symbol Main.
	Entry   string
	KeepAll bool // keep every property of every built-in
	Object  bool // write a relocatable object, for another linker to finish
	Strip   bool // write no names of symbols
	Debug   bool // write DWARF
	Stress  int  // collect and verify the heap at every Stress'th allocation
	// CountsFile, if set, is the file to which the program writes its counters as it ends. With Usage it counts
	// its allocations, and writes those and its peak memory instead.
	CountsFile string
	Usage      bool
	Rooted     bool // some paths start at the executable's folder
	Sealed     bool // end the program if it changes a built-in for which ssa.IsSealed holds
	Stats      bool // print the collector's counts at exit
}

// Main is the symbol of the program's boxed entry.
const Main = "main"

// Link returns an executable or an object. The runtime may be nil.
func Link(runtime *Archive, program []*obj.Symbol, o Options) ([]byte, error) {
	l, err := resolve(runtime, program, o)
	if err != nil {
		return nil, err
	}
	m := l.image()
	if err := m.listAddresses(); err != nil {
		return nil, err
	}
	switch {
	case o.OS == darwin && o.Object:
		return m.machOObject()
	case o.OS == darwin:
		return m.machO()
	case o.Object:
		return m.elfObject()
	}
	return m.elf()
}

// resolve finds the symbols to keep, and makes the linker's own.
func resolve(runtime *Archive, program []*obj.Symbol, o Options) (*linker, error) {
	m, known := machines[o.Arch]
	if !known || o.OS == darwin && o.Arch != "arm64" {
		return nil, fmt.Errorf("cannot link for the architecture %q", o.Arch)
	}
	t := newTable(runtime, len(program))
	if o.Entry == "" {
		start := m.entries(o)
		o.Entry, program = start[0].Name, append(start, program...)
	}
	if err := t.define(program); err != nil {
		return nil, err
	}
	entry := t.intern(o.Entry)
	l := newLinker(t, m, o)
	l.reach(entry)
	l.finishObjects()
	l.finishTables()
	l.resolveWeak()
	return l, errors.Join(l.errs...)
}
