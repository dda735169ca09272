// Package profile is the stored form of what a program was seen to do; docs/profiles.md describes it. It
// imports nothing of quince.
package profile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
)

const (
	format = "quince-profile"
	// Version is that of the format which Encode writes.
	Version = 1
	// Own names the package of a program's own files.
	Own = "."
)

// A Profile has the files of each package, by "name@version" or Own.
type Profile struct {
	Format   string             `json:"format"`
	Version  int                `json:"version"`
	Packages map[string]Package `json:"packages"`
}

// A Package has files, by their paths from its root.
type Package map[string]File

// A File has the functions that ran, by their names and those of the functions around them.
type File map[string]Function

// A Function has the sites that ran, by operation, name and place among their like.
type Function struct {
	Calls uint64          `json:"calls"`
	Sites map[string]Site `json:"sites,omitempty"`
}

// A Site is what one operation gave, or how one branch went.
type Site struct {
	Count   uint64   `json:"count"`
	Taken   uint64   `json:"taken,omitempty"`
	Kinds   []string `json:"kinds,omitempty"`
	Arrays  []string `json:"arrays,omitempty"` // the kinds of their elements
	Targets []Target `json:"targets,omitempty"`
	Shapes  int      `json:"shapes,omitempty"` // how many the receivers had
	Slot    int      `json:"slot,omitempty"`   // where they all had the property, from 1
}

// A Target is a function that a value was. Its Package is empty if it is that of the site.
type Target struct {
	Package  string `json:"package,omitempty"`
	File     string `json:"file"`
	Function string `json:"function"`
}

// New returns an empty profile.
func New() *Profile { return &Profile{format, Version, map[string]Package{}} }

// Read reads a profile's file.
func Read(path string) (*Profile, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	p, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("cannot use the profile %s: %w", path, err)
	}
	return p, nil
}

// Decode reads a profile.
func Decode(data []byte) (*Profile, error) {
	var p Profile
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &p)
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return nil, fmt.Errorf("it is damaged at byte %d: %w", syntax.Offset, err)
	}
	switch {
	case p.Format != format || p.Version < 1:
		return nil, errors.New("it is not a quince profile")
	case p.Version > Version:
		return nil, fmt.Errorf("it has version %d, and this quince reads up to version %d", p.Version, Version)
	case err != nil:
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	whole := New()
	whole.Merge(&p)
	return whole, nil
}

// Encode returns the text of a profile, with each function on a line of its own.
func (p *Profile) Encode() []byte {
	data, _ := json.Marshal(p) // it holds only text and integers
	return append(bytes.ReplaceAll(data, []byte(`":{"calls":`), []byte("\":\n{\"calls\":")), '\n')
}

// Merge adds what another profile has seen.
func (p *Profile) Merge(other *Profile) {
	for name, files := range other.Packages {
		for path, functions := range files {
			for key, f := range functions {
				p.Add(Target{name, path, key}, f)
			}
		}
	}
}

// Add adds what was seen of one function.
func (p *Profile) Add(where Target, f Function) {
	if p.Packages[where.Package] == nil {
		p.Packages[where.Package] = Package{}
	}
	if p.Packages[where.Package][where.File] == nil {
		p.Packages[where.Package][where.File] = File{}
	}
	file := p.Packages[where.Package][where.File]
	sum := file[where.Function]
	if sum.Calls += f.Calls; sum.Sites == nil {
		sum.Sites = map[string]Site{}
	}
	for key, site := range f.Sites {
		if old, seen := sum.Sites[key]; seen {
			site = old.plus(site)
		}
		sum.Sites[key] = site
	}
	file[where.Function] = sum
}

func (s Site) plus(t Site) Site {
	if s.Slot != t.Slot {
		s.Slot = 0
	}
	s.Count, s.Taken, s.Shapes = s.Count+t.Count, s.Taken+t.Taken, max(s.Shapes, t.Shapes)
	s.Kinds, s.Arrays = union(s.Kinds, t.Kinds, cmp.Compare), union(s.Arrays, t.Arrays, cmp.Compare)
	s.Targets = union(s.Targets, t.Targets, func(a, b Target) int {
		return cmp.Or(cmp.Compare(a.Package, b.Package), cmp.Compare(a.File, b.File), cmp.Compare(a.Function, b.Function))
	})
	return s
}

func union[T comparable](a, b []T, compare func(T, T) int) []T {
	return slices.Compact(slices.SortedFunc(slices.Values(slices.Concat(a, b)), compare))
}
