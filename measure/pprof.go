package measure

import (
	"cmp"
	"io"
	"net/url"

	"github.com/google/pprof/profile"

	"quince/obj"
)

// pathOf returns the path of a file that a stack trace may name by its URL.
func pathOf(file string) string {
	if parsed, err := url.Parse(file); err == nil && parsed.Scheme == "file" {
		return parsed.Path
	}
	return file
}

// WritePprof writes the instructions for `go tool pprof`. A sample's stack is the functions that were inlined
// at its place; no callers are known beyond those.
func (r *Report) WritePprof(w io.Writer) error {
	p := &profile.Profile{SampleType: []*profile.ValueType{{Type: "instructions", Unit: "count"}}}
	functions := map[[2]string]*profile.Function{}
	r.eachStretch(func(symbol string, at []obj.Location, n uint64) {
		location := &profile.Location{ID: uint64(len(p.Location) + 1)}
		if len(at) == 0 {
			at = []obj.Location{{}}
		}
		for _, l := range at {
			key := [2]string{cmp.Or(l.Function, symbol), pathOf(l.File)}
			if functions[key] == nil {
				functions[key] = &profile.Function{ID: uint64(len(p.Function) + 1), Name: key[0], Filename: key[1]}
				p.Function = append(p.Function, functions[key])
			}
			location.Line = append(location.Line, profile.Line{Function: functions[key], Line: int64(l.Line)})
		}
		p.Location = append(p.Location, location)
		p.Sample = append(p.Sample, &profile.Sample{Location: []*profile.Location{location}, Value: []int64{int64(n)}})
	})
	return p.Compact().Write(w)
}
