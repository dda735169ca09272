package arrays

// The default order of sort, for primitives, whose conversions to text no program can see. Each
// value is converted once, and most comparisons need only eight characters packed in a word.

import (
	"quince/runtime/core"
	"quince/runtime/text"
)

// A rank stands for one of the values being sorted.
type rank struct {
	prefix uint64
	index  int
}

// SortPrimitives sorts a packed array with no undefined as text, unless it holds an object or a symbol.
//
//quince:primitive
func SortPrimitives(array Value) bool {
	a := core.ArrayOf(array)
	n := int(a.Packed)
	for i := range n {
		if v := core.ArrayItem(a, uint32(i)); v.IsObject() || v.IsSymbol() {
			return false
		}
	}
	texts := make([]Value, n)
	for i := range texts {
		s := core.ToString(core.ArrayItem(a, uint32(i)))
		texts[i] = s
	}
	shared := text.ViewOf(texts[0])
	for i := 1; i < n && shared.Length != 0; i++ {
		shared = shared.Sub(0, shared.CommonPrefix(text.ViewOf(texts[i])))
	}
	ranks := make([]rank, 2*n)
	for i, s := range texts {
		ranks[i] = rank{prefixOf(text.ViewOf(s), shared.Length), i}
	}
	copy(ranks[n:], ranks[:n])
	sortRanks(ranks[:n], ranks[n:], texts)
	for i, r := range ranks[:n] {
		texts[i] = core.ArrayItem(a, uint32(r.index))
	}
	for i, v := range texts {
		core.StoreItem(array, uint32(i), v)
	}
	return true
}

// prefixOf packs the units from start on into a word that is less than another only if its string is.
func prefixOf(s text.View, start int) uint64 {
	const widest = 0xFF
	prefix := uint64(0)
	for i := range min(8, s.Length-start) {
		unit := s.At(start + i)
		if prefix |= uint64(min(unit, widest)) << (56 - 8*uint(i)); unit >= widest {
			break
		}
	}
	return prefix
}

//quince:inline
func isBefore(a, b rank, texts []Value) bool {
	if a.prefix != b.prefix {
		return a.prefix < b.prefix
	}
	return texts[a.index] != texts[b.index] && text.Compare(texts[a.index], texts[b.index]) < 0
}

// sortRanks is a stable merge sort. It starts with the same ranks in spare, which it spoils.
func sortRanks(ranks, spare []rank, texts []Value) {
	if len(ranks) <= 8 {
		for i := 1; i < len(ranks); i++ {
			r, j := ranks[i], i
			for ; j > 0 && isBefore(r, ranks[j-1], texts); j-- {
				ranks[j] = ranks[j-1]
			}
			ranks[j] = r
		}
		return
	}
	half := len(ranks) / 2
	sortRanks(spare[:half], ranks[:half], texts)
	sortRanks(spare[half:], ranks[half:], texts)
	left, right, to := 0, half, 0
	if isBefore(spare[half], spare[half-1], texts) {
		for ; left < half && right < len(spare); to++ {
			if isBefore(spare[right], spare[left], texts) {
				ranks[to] = spare[right]
				right++
			} else {
				ranks[to] = spare[left]
				left++
			}
		}
	}
	to += copy(ranks[to:], spare[left:half])
	copy(ranks[to:], spare[right:])
}
