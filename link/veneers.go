package link

import (
	"encoding/binary"
	"slices"

	"quince/arm64/asm"
	"quince/obj"
)

// An arm64 call reaches 128 MiB either way. More code than that is cut into stretches, and a call from one to another
// goes through a veneer at the end of its own. A veneer uses x16, which holds nothing at a call.
const (
	branchReach = 128 << 20
	stretchSize = branchReach / 2
)

func (m *image) addVeneers() {
	text := &m.sections[obj.Text]
	if text.place(0); text.size < branchReach {
		return
	}
	var all, veneers []*symbol
	type destination struct {
		target id
		addend int64
	}
	made := map[destination]id{}
	for i, s := range text.symbols {
		stretch := s.address / stretchSize
		s.relocs = slices.Clone(s.relocs) // an archive's are read-only
		for k := range s.relocs {
			r := &s.relocs[k]
			if r.kind != obj.ARM64Branch || m.target(r) == &absent || m.target(r).address/stretchSize == stretch {
				continue
			}
			to := destination{r.target, r.addend}
			if made[to] == 0 {
				made[to] = m.newVeneer(to.target, to.addend)
				veneers = append(veneers, m.at(made[to]))
			}
			r.target, r.addend = made[to], 0
		}
		if all = append(all, s); i+1 == len(text.symbols) || text.symbols[i+1].address/stretchSize != stretch {
			all, veneers = append(all, veneers...), nil
			clear(made)
		}
	}
	text.symbols = all
}

func (m *image) newVeneer(target id, addend int64) id {
	const scratch = asm.X0 + 16
	var code []byte
	for _, i := range [...]asm.Inst{{Op: asm.Adrp, Rd: scratch}, {Op: asm.AddImm, Wide: true, Rd: scratch, Rn: scratch}, {Op: asm.Br, Rn: scratch}} {
		code = binary.LittleEndian.AppendUint32(code, i.Encode())
	}
	veneer := m.anonymous(m.at(target).name + ":veneer")
	m.at(veneer).fill(obj.Text, m.machine.align, code)
	m.at(veneer).relocs = []reloc{{addend: addend, target: target, kind: obj.ARM64Page}, {addend: addend, offset: 4, target: target, kind: obj.ARM64Low12}}
	return veneer
}
