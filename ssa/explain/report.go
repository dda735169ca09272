// Package explain says what became of a program's operations, and why. The analysed instances and their
// optimised machine functions go in, and a report comes out. It imports ssa and facts.
package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A Report describes each function and clone that is in the executable.
type Report struct {
	Functions []Function `json:"functions"`
}

// A Function is one machine function.
type Function struct {
	Name       string   `json:"name"`
	Place      Place    `json:"place"`
	Parameters []string `json:"parameters"` // their representations
	Results    []string `json:"results"`
	Hot        bool     `json:"hot"` // a loop or a recursion may call it
	Entries    []Entry  `json:"entries"`
}

// A Place is a position in the source.
type Place struct {
	File   string `json:"file"`
	Line   int32  `json:"line"`
	Column int32  `json:"column"`
}

func (p Place) String() string { return fmt.Sprintf("%s:%d:%d", p.File, p.Line, p.Column) }

func (p Place) compare(q Place) int {
	return cmp.Or(cmp.Compare(p.File, q.File), cmp.Compare(p.Line, q.Line), cmp.Compare(p.Column, q.Column))
}

// An Entry is one thing that the code for an operation does, or was spared.
type Entry struct {
	Place  Place  `json:"place"`
	Kind   Kind   `json:"kind"`
	Detail string `json:"detail,omitempty"`
	InLoop bool   `json:"inLoop"`
	// Reason and Cause are set on what costs time.
	Reason string `json:"reason,omitempty"`
	Cause  Place  `json:"cause,omitzero"`
}

// Kind is the sort of an Entry.
type Kind string

// The kinds that cost time.
const (
	Box             Kind = "box"
	Unbox           Kind = "unbox"
	RuntimeCall     Kind = "runtime call"
	DynamicCall     Kind = "dynamic call"
	DynamicProperty Kind = "dynamic property"
	DynamicElement  Kind = "dynamic element"
	Check           Kind = "check"
	Barrier         Kind = "barrier"
	Allocation      Kind = "allocation"
	Guess           Kind = "guess"
)

// The other kinds.
const (
	Representation     Kind = "representation"
	ArrayKind          Kind = "array kind"
	DirectCall         Kind = "direct call"
	InlinedCall        Kind = "inlined call"
	DirectProperty     Kind = "direct property"
	CheckRemoved       Kind = "check removed"
	BarrierRemoved     Kind = "barrier removed"
	AllocationReplaced Kind = "allocation replaced"
)

func (e Entry) String() string {
	text := fmt.Sprintf("%v: %s", e.Place, e.Kind)
	if e.Detail != "" {
		text += ": " + e.Detail
	}
	if e.Reason != "" {
		text += "\n      because " + e.Reason
		if e.Cause != e.Place {
			text += ", at " + e.Cause.String()
		}
	}
	return text
}

// String leads with what costs time inside loops, and then has all of each function.
func (r *Report) String() string {
	var out strings.Builder
	lead := func(title string, belongs func(Function, Entry) bool) {
		fmt.Fprintf(&out, "%s\n", title)
		for _, f := range r.Functions {
			entries := slices.DeleteFunc(slices.Clone(f.Entries), func(e Entry) bool { return e.Reason == "" || !belongs(f, e) })
			if len(entries) > 0 {
				fmt.Fprintf(&out, "  %s\n", f.Name)
			}
			for _, e := range entries {
				fmt.Fprintf(&out, "    %v\n", e)
			}
		}
	}
	lead("Kept inside loops", func(_ Function, e Entry) bool { return e.InLoop })
	lead("\nKept in functions that loops may call", func(f Function, e Entry) bool { return f.Hot && !e.InLoop })
	for _, f := range r.Functions {
		fmt.Fprintf(&out, "\nfunction %s(%s) (%s), at %v\n", f.Name, strings.Join(f.Parameters, ", "), strings.Join(f.Results, ", "), f.Place)
		for _, e := range f.Entries {
			fmt.Fprintf(&out, "    %v\n", e)
		}
	}
	return out.String()
}
