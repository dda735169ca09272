// Package patterns compiles the programs of regular expression literals to machine functions. Data symbols
// made by Symbol go in; Lower adds functions for them while its budget lasts, and the rest are left to the
// runtime's interpreter. It imports ssa, obj and runtime/regexp.
package patterns

import (
	"encoding/binary"
	"strconv"
	"strings"

	"quince/obj"
	"quince/runtime/regexp"
	"quince/ssa"
)

const prefix = "regexp:"

// A symbol starts with three words: for Latin-1 and for UTF-16 subjects, the distance from that word to a
// function or else 0; and the length of the program that follows.
const headerSize = 12

// Symbol lays out a program for regexps.Literal, under a name that is unique if its argument is.
func Symbol(name string, p regexp.Program) *obj.Symbol {
	words := binary.LittleEndian.AppendUint32(make([]byte, headerSize-4), uint32(len(p)))
	for _, word := range p {
		words = binary.LittleEndian.AppendUint32(words, word)
	}
	return &obj.Symbol{Name: prefix + name, Section: obj.ReadOnly, Align: 4, Bytes: words}
}

func programOf(s *obj.Symbol) (p regexp.Program) {
	for rest := s.Bytes[headerSize:]; len(rest) > 0; rest = rest[4:] {
		p = append(p, binary.LittleEndian.Uint32(rest))
	}
	return p
}

// Budgets, in words of a program's code, keep builds quick: for one pattern, and for all by width of unit.
const largestPattern = 1500

var budgets = [...]int{12_000, 2_500}

// Lower returns functions for the patterns among some data that are used, and points those at them.
func Lower(data []*obj.Symbol, used map[string]bool) (funcs []*ssa.Func) {
	for scale, budget := range budgets {
		made := map[string]*ssa.Func{}
		for _, s := range data {
			if !strings.HasPrefix(s.Name, prefix) || !used[s.Name] {
				continue
			}
			f, p := made[string(s.Bytes)], programOf(s)
			if size := len(p) - p.Code(); f == nil && size <= min(budget, largestPattern) && isSupported(p, scale) {
				f = lower(s.Name+":"+strconv.Itoa(8<<scale), p, scale)
				made[string(s.Bytes)], funcs, budget = f, append(funcs, f), budget-size
			}
			if f != nil {
				s.Relocs = append(s.Relocs, obj.Reloc{Offset: int32(4 * scale), Kind: obj.Rel32, Target: f.Name})
			}
		}
	}
	return funcs
}
