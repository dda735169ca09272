package link

// The code that joins a program to macOS. A function of libSystem can be called like one of quince's
// own, since arguments go in the same registers and ours preserve none. The linker makes these bridges:
//
//	import:NAME     jumps to the function NAME
//	import:NAME/N   calls a variadic NAME that has N fixed arguments and is given one more, which
//	                Apple's convention puts on the stack
//	callback:NAME   lets libSystem call our function NAME, by saving the registers that C preserves
//	got:NAME        the word that dyld fills with the address of NAME
//
// dyld cannot slide a pointer that has a tag. So each word that holds an address is written as its
// distance from itself, and the entry adds the word's own address.

import (
	"encoding/binary"
	"fmt"
	"slices"
	"strings"

	"quince/arm64/asm"
	"quince/obj"
)

const (
	darwin = "darwin"

	importPrefix   = "import:"
	callbackPrefix = "callback:"
	gotPrefix      = "got:"

	// dataStart is the start of the data, and addressList has a byte for each word there
	// that holds an address: the distance in words from the last. A longStep only moves on.
	dataStart   = "link:data"
	addressList = "link:addresses"
	longStep    = 254
	endOfList   = 255
)

// A stub is arm64 code that the linker writes.
type stub struct {
	obj.Symbol
	depth int32 // of the stack
}

func (s *stub) put(i asm.Inst) { s.Bytes = binary.LittleEndian.AppendUint32(s.Bytes, i.Encode()) }

func (s *stub) refer(i asm.Inst, kind obj.RelocKind, target string) {
	s.Relocs = append(s.Relocs, obj.Reloc{Offset: int32(len(s.Bytes)), Kind: kind, Target: target})
	s.put(i)
}

// address ends with an instruction that takes the symbol's page in its Rn, and the rest as its Imm.
func (s *stub) address(i asm.Inst, target string) {
	s.refer(asm.Inst{Op: asm.Adrp, Rd: i.Rn}, obj.ARM64Page, target)
	s.refer(i, obj.ARM64Low12, target)
}

// pair pushes two registers, or pops them.
func (s *stub) pair(first, second asm.Reg, push bool) {
	i := asm.Inst{Op: asm.LdpX, Rd: first, Ra: second, Rn: asm.SP, Mode: asm.PostIndex, Imm: 16}
	if first >= asm.V0 {
		i.Op = asm.LdpD
	}
	if push {
		i.Op, i.Mode, i.Imm = map[asm.Op]asm.Op{asm.LdpX: asm.StpX, asm.LdpD: asm.StpD}[i.Op], asm.PreIndex, -16
	}
	s.put(i)
	frame := obj.Frame{Offset: int32(len(s.Bytes))}
	if s.depth -= int32(i.Imm); s.depth > 0 {
		frame.Top, frame.Record = s.depth, 16
	}
	s.Frames = append(s.Frames, frame)
}

func (s *stub) enter() {
	s.pair(asm.FP, asm.LR, true)
	s.put(asm.Inst{Op: asm.AddImm, Wide: true, Rd: asm.FP, Rn: asm.SP})
}

func (s *stub) leave() {
	s.pair(asm.FP, asm.LR, false)
	s.put(asm.Inst{Op: asm.Ret})
}

// darwinEntry returns the function that dyld calls as main, and its data. It leaves its four arguments
// at the initial stack pointer.
func darwinEntry() []*obj.Symbol {
	const list, word, step, value = asm.X0, asm.X0 + 1, asm.X0 + 2, asm.X0 + 3
	s := stub{Symbol: obj.Symbol{Name: startSymbol, Align: 4}}
	s.pair(asm.X0+2, asm.X0+3, true)
	s.pair(asm.X0, asm.X0+1, true)
	s.address(asm.Inst{Op: asm.AddImm, Wide: true, Rd: list, Rn: list}, addressList)
	s.address(asm.Inst{Op: asm.AddImm, Wide: true, Rd: word, Rn: word}, dataStart)
	for _, i := range [...]asm.Inst{
		{Op: asm.Ldrb, Rd: step, Rn: list, Mode: asm.PostIndex, Imm: 1},
		{Op: asm.Add, Wide: true, Rd: word, Rn: word, Rm: step, Mod: asm.LSL, Amount: 3},
		{Op: asm.SubsImm, Rd: asm.ZR, Rn: step, Imm: longStep},
		{Op: asm.BCond, Cond: asm.EQ, Imm: -3 * 4},
		{Op: asm.BCond, Cond: asm.HI, Imm: 5 * 4},
		{Op: asm.LdrX, Rd: value, Rn: word},
		{Op: asm.Add, Wide: true, Rd: value, Rn: value, Rm: word},
		{Op: asm.StrX, Rd: value, Rn: word},
		{Op: asm.B, Imm: -8 * 4},
		{Op: asm.AddImm, Wide: true, Rd: value, Rn: asm.SP},
	} {
		s.put(i)
	}
	s.address(asm.Inst{Op: asm.StrX, Rd: value, Rn: word}, initialStack)
	s.refer(asm.Inst{Op: asm.Bl}, obj.ARM64Branch, runtimeStart)
	return []*obj.Symbol{&s.Symbol, {Name: addressList, Section: obj.ReadOnly}, {Name: dataStart, Section: obj.Data}}
}

// makeBridge defines s if it is one of the bridges, and reports whether it is.
func (l *linker) makeBridge(s *symbol) bool {
	const scratch = asm.X0 + 16
	var code stub
	kind, name, _ := strings.Cut(s.name, ":")
	switch kind + ":" {
	case gotPrefix:
		s.fill(imports, 8, make([]byte, 8))
		return true
	case importPrefix:
		name, fixed, isVariadic := strings.Cut(name, "/")
		code.address(asm.Inst{Op: asm.LdrX, Rd: scratch, Rn: scratch}, gotPrefix+name)
		if !isVariadic {
			code.put(asm.Inst{Op: asm.Br, Rn: scratch})
			break
		}
		code.enter()
		code.pair(asm.X0+asm.Reg(fixed[0]-'0'), asm.ZR, true)
		code.put(asm.Inst{Op: asm.Blr, Rn: scratch})
		code.pair(scratch, asm.ZR, false)
		code.leave()
	case callbackPrefix:
		preserved := []asm.Reg{asm.X0 + 19, asm.X0 + 21, asm.X0 + 23, asm.X0 + 25, asm.X0 + 27, asm.V0 + 8, asm.V0 + 10, asm.V0 + 12, asm.V0 + 14}
		code.enter()
		for _, r := range preserved {
			code.pair(r, r+1, true)
		}
		code.refer(asm.Inst{Op: asm.Bl}, obj.ARM64Branch, name)
		for _, r := range slices.Backward(preserved) {
			code.pair(r, r+1, false)
		}
		code.leave()
	default:
		return false
	}
	s.fill(obj.Text, 4, code.Bytes)
	s.relocs, s.frames = l.internRelocs(code.Relocs), code.Frames
	return true
}

// listAddresses fills addressList, if the entry reads it.
func (m *image) listAddresses() error {
	i := m.find(addressList)
	if i == 0 {
		return nil
	}
	data := &m.sections[obj.Data]
	data.place(0)
	var offsets []uint64
	for _, s := range data.symbols {
		for _, r := range s.relocs {
			if !m.isAddress(r) {
				continue
			}
			if r.offset%8 != 0 {
				return fmt.Errorf("internal error: %s holds a misaligned address", s.name)
			}
			offsets = append(offsets, s.address+uint64(r.offset))
		}
	}
	slices.Sort(offsets)
	var list []byte
	last := uint64(0) // dataStart, since the entry keeps it before any other data
	for _, offset := range slices.Compact(offsets) {
		words := (offset - last) / 8
		for ; words >= longStep; words -= longStep {
			list = append(list, longStep)
		}
		list, last = append(list, byte(words)), offset
	}
	m.at(i).fill(obj.ReadOnly, 1, append(list, endOfList))
	return nil
}
