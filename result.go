package quince

import (
	"debug/elf"
	"debug/macho"
	"encoding/binary"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"quince/cache"
	"quince/front/modules"
	"quince/front/source"
	"quince/ssa/explain"
	"quince/ssa/observe"
)

// A Result is what a build made.
type Result struct {
	Output   []byte // the executable, the object or the listing
	Warnings []*Diagnostic
	Sources  []string // the program's files, of which the first is its entry
	Profiles []string // the profiles that were used

	executable bool
	files      map[string]*source.File // as they were written, by path
	recorder   *observe.Recorder
	explainer  *explain.Explainer
}

func newResult(graph *modules.Graph, o Options) *Result {
	result := &Result{Warnings: graph.Warnings, executable: o.Emit == Executable, files: map[string]*source.File{}}
	for _, m := range graph.Modules {
		if m.File != nil {
			result.Sources = append(result.Sources, m.Path)
			if result.files[m.Path] = m.File; m.File.Origin != nil {
				result.files[m.Path], _ = m.File.Origin(0)
			}
		}
	}
	result.Sources = append(result.Sources, graph.Unloaded...)
	return result
}

// WriteFile saves the output, replacing a file in one step. It never replaces source, and an
// executable replaces only another executable.
func (r *Result) WriteFile(path string) error {
	if old, err := os.Stat(path); err == nil {
		if !old.IsDir() && !old.Mode().IsRegular() { // a device or a pipe must stay what it is
			return os.WriteFile(path, r.Output, 0)
		}
		if reason := r.reasonToKeep(path, old); reason != "" {
			return fmt.Errorf("cannot write the output to %s, which is %s", path, reason)
		}
	}
	if r.executable {
		return cache.Replace(path, r.Output, 0o777)
	}
	return cache.Replace(path, r.Output, 0o666)
}

var sourceExtensions = strings.Fields(".js .mjs .cjs .jsx .ts .mts .cts .tsx .json")

// reasonToKeep says what an existing file is, if the output must not replace it.
func (r *Result) reasonToKeep(path string, old fs.FileInfo) string {
	isOld := func(name string) bool {
		source, err := os.Stat(name)
		return err == nil && os.SameFile(old, source)
	}
	switch {
	case old.IsDir():
		return "a folder"
	case slices.ContainsFunc(r.Sources, isOld):
		return "one of the program's sources"
	case old.Size() == 0:
	case r.executable && !isExecutable(path):
		return "a file that is no executable"
	case !r.executable && slices.Contains(sourceExtensions, filepath.Ext(path)):
		return "a source file"
	}
	return ""
}

func isExecutable(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	var magic [4]byte
	_, err = file.ReadAt(magic[:], 0)
	return err == nil && (string(magic[:]) == elf.ELFMAG || binary.LittleEndian.Uint32(magic[:]) == macho.Magic64)
}
