package obj

import (
	"encoding/binary"
	"encoding/json"
	"errors"
)

// Counts describes the counters of one function. In the executable it is two 32-bit numbers, of its runs and of the
// bytes of its description; a 64-bit counter for each run; and the description, padded to a multiple of 8.
type Counts struct {
	Function string
	Runs     []Run
	Times    []uint64 `json:"-"` // how often each run ran
}

// A Run is instructions that all run if the first does.
type Run []Stretch

// A Stretch is those instructions of a run that are for one line.
type Stretch struct {
	Instructions uint64     `json:"n"`
	Locations    []Location `json:"at,omitempty"`
}

// CounterOffset returns where the counter of a run is.
func CounterOffset(run int32) int64 { return 8 + 8*int64(run) }

// Encode returns the symbol's contents, with its counters at zero.
func (c *Counts) Encode() []byte {
	description, _ := json.Marshal(c) // it holds only text and integers
	for len(description)%8 != 0 {
		description = append(description, ' ')
	}
	data := binary.LittleEndian.AppendUint64(nil, uint64(len(c.Runs))|uint64(len(description))<<32)
	return append(append(data, make([]byte, 8*len(c.Runs))...), description...)
}

// DecodeCounts reads what a program has written.
func DecodeCounts(data []byte) ([]Counts, error) {
	var all []Counts
	for len(data) >= 8 {
		start := CounterOffset(int32(binary.LittleEndian.Uint32(data)))
		end := start + int64(binary.LittleEndian.Uint32(data[4:]))
		var c Counts
		if end > int64(len(data)) || json.Unmarshal(data[start:end], &c) != nil {
			break
		}
		for run := range c.Runs {
			c.Times = append(c.Times, binary.LittleEndian.Uint64(data[CounterOffset(int32(run)):]))
		}
		all, data = append(all, c), data[end:]
	}
	if len(all) == 0 || len(data) > 0 {
		return nil, errors.New("the program ended without writing its counts")
	}
	return all, nil
}
