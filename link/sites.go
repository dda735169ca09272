package link

// The table by PC tells runtime/frames what a frame holds while it waits for a call.
//
// Each function's sites are encoded once, in a data symbol that does not depend on where the function
// goes. All numbers in it are varints, and signed ones are zigzag:
//
//	origins     for each function that appears in traces: two 32-bit relative addresses of texts,
//	            its name and its file
//	root lists  a count, then for each run its signed word offset from the frame pointer, and
//	            twice its length, plus 1 if boxed
//	chunks      the distance back to the symbol's start, a count, then that many sites:
//	              the return address minus the previous site's, or 0 for the first
//	              the length of the rest
//	              1 + the offset of its root list, or 0
//	              1 + the signed distance from the return address to the landing, or 0
//	              an origin's index, a line and a column for each JavaScript frame, innermost first
//
// The linker only adds link:sites, an index of chunks in order of address. A site with nothing to say
// is left out.

import (
	"encoding/binary"
	"slices"

	"quince/obj"
)

// sitesPerChunk bounds the linear part of a search.
const sitesPerChunk = 16

// textPrefix, followed by text, names that text after a varint of its length.
const textPrefix = "text:"

// A chunk has the offset of its first site's return address in the code, and its own in the sites.
type chunk struct{ pc, at int32 }

type origin struct{ function, file string }

func isSilent(s obj.Site) bool { return s.Landing == 0 && len(s.Roots) == 0 && len(s.Locations) == 0 }

func (t *table) encodeSites(code *symbol, sites []obj.Site) {
	if slices.ContainsFunc(sites, isSilent) {
		sites = slices.DeleteFunc(slices.Clone(sites), isSilent)
	}
	if len(sites) == 0 {
		return
	}
	code.sites = t.anonymous("sites:")
	data := t.at(code.sites)
	origins := t.encodeOrigins(data, sites)
	out, rootLists := appendRootLists(make([]byte, 8*len(origins), 8*len(origins)+12*len(sites)), sites)

	var body []byte
	for i, s := range sites {
		previous := s.Return
		if i%sitesPerChunk == 0 {
			code.chunks = append(code.chunks, chunk{s.Return, int32(len(out))})
			out = binary.AppendUvarint(out, uint64(len(out)))
			out = append(out, byte(min(sitesPerChunk, len(sites)-i)))
		} else {
			previous = sites[i-1].Return
		}
		body = binary.AppendUvarint(body[:0], rootLists[i])
		if s.Landing == 0 {
			body = append(body, 0)
		} else {
			body = binary.AppendUvarint(body, 1+zigzag(s.Landing-s.Return))
		}
		for _, l := range s.Locations {
			body = binary.AppendUvarint(body, origins[origin{l.Function, l.File}])
			body = binary.AppendUvarint(body, uint64(l.Line))
			body = binary.AppendUvarint(body, uint64(l.Column))
		}
		out = binary.AppendUvarint(out, uint64(s.Return-previous))
		out = append(binary.AppendUvarint(out, uint64(len(body))), body...)
	}
	data.fill(obj.ReadOnly, 1, out)
}

func zigzag(n int32) uint64 { return uint64(uint32(n<<1 ^ n>>31)) }

// encodeOrigins numbers the functions that the sites name, and relocates their entries in data.
func (t *table) encodeOrigins(data *symbol, sites []obj.Site) map[origin]uint64 {
	origins := map[origin]uint64{}
	for _, s := range sites {
		for _, l := range s.Locations {
			o := origin{l.Function, l.File}
			if _, seen := origins[o]; seen {
				continue
			}
			at := int32(8 * len(origins))
			origins[o] = uint64(len(origins))
			data.relocs = append(data.relocs,
				reloc{offset: at, kind: obj.Rel32, target: t.intern(textPrefix + o.function)},
				reloc{offset: at + 4, kind: obj.Rel32, target: t.intern(textPrefix + o.file)})
		}
	}
	return origins
}

// appendRootLists writes each distinct list once, and returns how each site refers to its own.
func appendRootLists(out []byte, sites []obj.Site) ([]byte, []uint64) {
	references := make([]uint64, len(sites))
	written := map[string]uint64{}
	for i, s := range sites {
		if len(s.Roots) == 0 {
			continue
		}
		start := len(out)
		out = binary.AppendUvarint(out, uint64(len(s.Roots)))
		for _, r := range s.Roots {
			out = binary.AppendUvarint(binary.AppendUvarint(out, zigzag(r.Offset/8)), uint64(run(r)))
		}
		if references[i] = written[string(out[start:])]; references[i] != 0 {
			out = out[:start]
			continue
		}
		references[i] = uint64(start) + 1
		written[string(out[start:])] = references[i]
	}
	return out, references
}

// indexSites fills link:sites: a 64-bit count, then the relative addresses of each chunk's first
// return address and of the chunk.
func (l *linker) indexSites(c *contents) {
	c.word(0)
	c.relocs = make([]reloc, 0, 2*len(l.order))
	for _, i := range l.order {
		code := l.symbols[i]
		for _, k := range code.chunks {
			c.relative(i, int64(k.pc))
			c.relative(code.sites, int64(k.at))
		}
	}
	c.setCount(len(c.relocs) / 2)
}
