package library

import (
	"encoding/binary"
	"hash/crc32"
	"maps"
	"slices"
	"sort"

	"quince/link"
)

// A library's file is a checksum of the rest, the length of the archive, the archive, and the index
// of functions. The first two have 32 bits each, so the archive is aligned.
const headerSize = 8

var le = binary.LittleEndian

func (c *Compiled) encode() ([]byte, error) {
	archive, err := link.Pack(c.Symbols, &c.manifest)
	if err != nil {
		return nil, err
	}
	records := map[string]record{}
	for name, callee := range c.callees {
		r := record{callee: callee.Encode()}
		if body := c.bodies[name]; body != nil {
			r.body = body.Encode()
		}
		records[name] = r
	}
	for name, text := range c.notes {
		records[notePrefix+name] = record{body: []byte(text)}
	}
	data := slices.Concat(make([]byte, headerSize), archive, makeIndex(records))
	le.PutUint32(data[4:], uint32(len(archive)))
	le.PutUint32(data, crc32.ChecksumIEEE(data[4:]))
	return data, nil
}

// open views a file's contents, unless they are damaged.
func open(data []byte) (*Library, bool) {
	if len(data) <= headerSize || le.Uint32(data) != crc32.ChecksumIEEE(data[4:]) {
		return nil, false
	}
	end := headerSize + le.Uint32(data[4:])
	archive, err := link.Open(data[headerSize:end])
	return &Library{Archive: archive, functions: data[end:]}, err == nil
}

// An index holds records in order of name, each as three runs of bytes. It starts with the offset of
// every run, and of the end.
type index []byte

type record struct{ callee, body []byte }

const runsPerRecord = 3

func makeIndex(records map[string]record) index {
	var offsets, runs []byte
	first := 4 * (runsPerRecord*len(records) + 1)
	for _, name := range slices.Sorted(maps.Keys(records)) {
		for _, run := range [runsPerRecord][]byte{[]byte(name), records[name].callee, records[name].body} {
			offsets, runs = le.AppendUint32(offsets, uint32(first+len(runs))), append(runs, run...)
		}
	}
	return append(le.AppendUint32(offsets, uint32(first+len(runs))), runs...)
}

func (x index) run(i int) []byte { return x[le.Uint32(x[4*i:]):le.Uint32(x[4*i+4:])] }

func (x index) find(name string) (record, bool) {
	count := int(le.Uint32(x)) / 4 / runsPerRecord
	i := runsPerRecord * sort.Search(count, func(i int) bool { return string(x.run(runsPerRecord*i)) >= name })
	if i == runsPerRecord*count || string(x.run(i)) != name {
		return record{}, false
	}
	return record{x.run(i + 1), x.run(i + 2)}, true
}
