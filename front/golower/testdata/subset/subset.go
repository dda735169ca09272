// Package subset uses every feature of the runtime's subset of Go. The tests run it as ordinary Go
// and as compiled by quince, and compare what it reports.
package subset

// Report receives each result.
var Report func(name string, value uint64)

// Run computes all the results.
func Run() {
	integers()
	floats()
	switches()
	structs()
	arrays()
	slices()
	strings()
	closures()
	globals()
	escapes()
}

// A digest sums up many results.
type digest uint64

func (d *digest) add(x uint64) { *d = (*d^digest(x))*0x9E3779B97F4A7C15 + *d>>29 }

func (d *digest) flag(b bool) {
	if b {
		d.add(1)
	} else {
		d.add(2)
	}
}

func (d *digest) text(s string) {
	d.add(uint64(len(s)))
	for i := range len(s) {
		d.add(uint64(s[i]))
	}
}

func (d *digest) report(name string) {
	Report(name, uint64(*d))
	*d = 0
}
