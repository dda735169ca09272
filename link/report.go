package link

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"quince/obj"
)

// Report returns a table of what Link would put in the file: the bytes of each package and kind of
// data, and then of each symbol, with the symbol that keeps it.
func Report(runtime *Archive, program []*obj.Symbol, o Options) ([]byte, error) {
	l, err := resolve(runtime, program, o)
	if err != nil {
		return nil, err
	}
	totals := map[string]int{}
	var symbols []byte
	for _, i := range l.order {
		s := l.at(i)
		group := "program"
		if end := strings.IndexAny(s.name, ".:"); end > 0 && (int(i) < len(l.archive.symbols) || s.name[end] == ':') {
			group = s.name[:end]
		}
		totals[group] += len(s.bytes)
		symbols = fmt.Appendf(symbols, "%9d  %.100q < %.100q\n", len(s.bytes), s.name, l.at(s.keptBy).name)
		if s.reflects&obj.Everything != 0 {
			symbols = append(symbols[:len(symbols)-1], " (reflects, so all properties of built-ins are kept)\n"...)
		}
	}
	groups := slices.SortedFunc(maps.Keys(totals), func(a, b string) int { return cmp.Or(totals[b]-totals[a], cmp.Compare(a, b)) })
	var out []byte
	for _, group := range groups {
		out = fmt.Appendf(out, "%9d  %s\n", totals[group], group)
	}
	return append(append(out, '\n'), symbols...), nil
}
