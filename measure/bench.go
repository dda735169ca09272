package measure

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"

	"quince"
	"quince/obj"
)

// A Report is the cost of running a program.
type Report struct {
	Seconds      Timing  `json:"seconds"`
	Instructions uint64  `json:"instructions"`
	Memory       Memory  `json:"memory"`
	Size         int     `json:"size"`      // of the executable
	Functions    []Share `json:"functions"` // most instructions first
	Lines        []Share `json:"lines"`

	output []byte
	counts []obj.Counts
}

// Timing is the wall time of the whole process, over some runs.
type Timing struct {
	Runs   int     `json:"runs"`
	Best   float64 `json:"best"`
	Median float64 `json:"median"`
	Worst  float64 `json:"worst"`
}

// Memory is what a run asked of the collector and of the system.
type Memory struct {
	Allocations uint64 `json:"allocations"`
	Bytes       uint64 `json:"bytes"`
	Minor       uint64 `json:"minorCollections"`
	Major       uint64 `json:"majorCollections"`
	Peak        uint64 `json:"peakBytes"`
}

// A Share is the instructions that ran in a machine function, or for a line of the source.
type Share struct {
	Name         string `json:"name"`
	Instructions uint64 `json:"instructions"`
}

// Bench measures some builds of a program, which must all print the same. Their timed runs take turns, so that
// noise meets them alike. Instructions and allocations each come from a run of a build that counts just those.
func Bench(runs int, programs ...Program) ([]*Report, error) {
	if runs < 1 {
		return nil, errors.New("a program must run at least once")
	}
	reports, times := make([]*Report, len(programs)), make([][]float64, len(programs))
	var plain []*workspace
	for i, p := range programs {
		w, err := p.prepare(0)
		if err != nil {
			return nil, err
		}
		defer w.remove()
		plain, reports[i] = append(plain, w), &Report{Size: len(w.Output)}
	}
	for range runs {
		for i, w := range plain {
			seconds, err := reports[i].run(w)
			if err != nil {
				return nil, err
			}
			if times[i] = append(times[i], seconds); !bytes.Equal(reports[i].output, reports[0].output) {
				return nil, fmt.Errorf("the builds print different output:\n%s", firstDifference(reports[0].output, reports[i].output))
			}
		}
	}
	for i, r := range reports {
		slices.Sort(times[i])
		r.Seconds = Timing{runs, times[i][0], times[i][runs/2], times[i][runs-1]}
		if err := r.countInstructions(programs[i]); err != nil {
			return nil, err
		}
		usage, err := r.count(programs[i], quince.ForMemory)
		if err != nil {
			return nil, err
		}
		if _, err := binary.Decode(usage, binary.LittleEndian, &r.Memory); err != nil {
			return nil, errors.New("the program ended without writing its counts")
		}
	}
	return reports, nil
}

// Count is Bench for the instructions alone.
func Count(p Program) (*Report, error) {
	r := &Report{}
	return r, r.countInstructions(p)
}

func firstDifference(a, b []byte) string {
	at := 0
	for at < min(len(a), len(b)) && a[at] == b[at] {
		at++
	}
	line := func(text []byte) []byte {
		rest, _, _ := bytes.Cut(text[bytes.LastIndexByte(text[:at], '\n')+1:], []byte("\n"))
		return rest
	}
	return fmt.Sprintf("  %.200q\n  %.200q", line(a), line(b))
}

func (r *Report) run(w *workspace) (float64, error) {
	var stdout, stderr bytes.Buffer
	took, status, err := w.run(nil, &stdout, &stderr)
	if r.output = stdout.Bytes(); err == nil && status != 0 {
		err = fmt.Errorf("the program exited with status %d\n%s", status, bytes.TrimSpace(stderr.Bytes()))
	}
	return took.Seconds(), err
}

func (r *Report) count(p Program, instrument quince.Instrument) ([]byte, error) {
	w, err := p.prepare(instrument)
	if err != nil {
		return nil, err
	}
	defer w.remove()
	if _, err := r.run(w); err != nil {
		return nil, err
	}
	return os.ReadFile(w.counts)
}

func (r *Report) countInstructions(p Program) error {
	data, err := r.count(p, quince.ForInstructions)
	if err != nil {
		return err
	}
	if r.counts, err = obj.DecodeCounts(data); err != nil {
		return err
	}
	functions, lines := map[string]uint64{}, map[string]uint64{}
	r.eachStretch(func(function string, at []obj.Location, n uint64) {
		r.Instructions += n
		if functions[function] += n; len(at) > 0 {
			lines[fmt.Sprintf("%s:%d", pathOf(at[0].File), at[0].Line)] += n
		}
	})
	r.Functions, r.Lines = shares(functions), shares(lines)
	return nil
}

func (r *Report) eachStretch(visit func(function string, at []obj.Location, instructions uint64)) {
	for _, c := range r.counts {
		for i, run := range c.Runs {
			for _, stretch := range run {
				if c.Times[i] != 0 {
					visit(c.Function, stretch.Locations, c.Times[i]*stretch.Instructions)
				}
			}
		}
	}
}

func shares(counts map[string]uint64) []Share {
	list := []Share{}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		list = append(list, Share{name, counts[name]})
	}
	slices.SortStableFunc(list, func(a, b Share) int { return cmp.Compare(b.Instructions, a.Instructions) })
	return list
}
