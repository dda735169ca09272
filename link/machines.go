package link

import (
	"debug/elf"
	"slices"

	"quince/obj"
)

// A machine is what the linker knows of an architecture.
type machine struct {
	elf elf.Machine
	// These are types of ELF relocation.
	absolute64, absolute32, relative32 uint32

	// start notes the stack pointer that the kernel gave, and calls the runtime.
	start *obj.Symbol
	// main does the same as C's main function: the count of arguments lies just below their addresses.
	main *obj.Symbol
	// signalReturn is where a signal handler returns to.
	signalReturn []byte
	// returns is a function that does nothing.
	returns []byte
	align   int32
}

const (
	startSymbol  = "_start"
	mainSymbol   = "_main"
	signalReturn = "_signal_return"
	initialStack = "sys.InitialStack"
	runtimeStart = "start.Start"
)

// entries returns the code at which a process starts, the first of which keeps the rest.
func (m *machine) entries(o Options) []*obj.Symbol {
	switch {
	case o.OS == darwin:
		return darwinEntry()
	case o.Object:
		start := *m.start
		start.Relocs = append(slices.Clip(start.Relocs), obj.Reloc{Kind: obj.Keep, Target: mainSymbol})
		return []*obj.Symbol{&start, m.main}
	}
	return []*obj.Symbol{m.start}
}

var machines = map[string]*machine{
	"arm64": {
		elf:        elf.EM_AARCH64,
		absolute64: uint32(elf.R_AARCH64_ABS64), absolute32: uint32(elf.R_AARCH64_ABS32), relative32: uint32(elf.R_AARCH64_PREL32),
		start: &obj.Symbol{Name: startSymbol, Align: 4,
			Bytes: []byte{
				0xE0, 0x03, 0x00, 0x91, // mov x0, sp
				0x01, 0x00, 0x00, 0x90, // adrp x1, initialStack
				0x20, 0x00, 0x00, 0xF9, // str x0, [x1, :lo12:initialStack]
				0x00, 0x00, 0x00, 0x94, // bl runtimeStart
			},
			Relocs: []obj.Reloc{
				{Offset: 4, Kind: obj.ARM64Page, Target: initialStack},
				{Offset: 8, Kind: obj.ARM64Low12, Target: initialStack},
				{Offset: 12, Kind: obj.ARM64Branch, Target: runtimeStart},
			}},
		main: &obj.Symbol{Name: mainSymbol, Align: 4,
			Bytes: []byte{
				0x20, 0x20, 0x00, 0xD1, // sub x0, x1, #8
				0x00, 0x00, 0x00, 0x14, // b past the first instruction of start
			},
			Relocs: []obj.Reloc{{Offset: 4, Kind: obj.ARM64Branch, Target: startSymbol, Addend: 4}}},
		signalReturn: []byte{
			0x68, 0x11, 0x80, 0xD2, // mov x8, #139 (rt_sigreturn)
			0x01, 0x00, 0x00, 0xD4, // svc #0
		},
		returns: []byte{0xC0, 0x03, 0x5F, 0xD6},
		align:   4,
	},
	"amd64": {
		elf:        elf.EM_X86_64,
		absolute64: uint32(elf.R_X86_64_64), absolute32: uint32(elf.R_X86_64_32), relative32: uint32(elf.R_X86_64_PC32),
		start: &obj.Symbol{Name: startSymbol,
			Bytes: []byte{
				0x48, 0x89, 0x25, 0, 0, 0, 0, // mov %rsp, initialStack(%rip)
				0xE8, 0, 0, 0, 0, // call runtimeStart
			},
			Relocs: []obj.Reloc{
				{Offset: 3, Kind: obj.Rel32, Target: initialStack, Addend: -4},
				{Offset: 8, Kind: obj.Rel32, Target: runtimeStart, Addend: -4},
			}},
		main: &obj.Symbol{Name: mainSymbol,
			Bytes: []byte{
				0x48, 0x83, 0xEE, 0x08, // sub $8, %rsi
				0x48, 0x89, 0x35, 0, 0, 0, 0, // mov %rsi, initialStack(%rip)
				0xE9, 0, 0, 0, 0, // jmp runtimeStart
			},
			Relocs: []obj.Reloc{
				{Offset: 7, Kind: obj.Rel32, Target: initialStack, Addend: -4},
				{Offset: 12, Kind: obj.Rel32, Target: runtimeStart, Addend: -4},
			}},
		signalReturn: []byte{
			0xB8, 15, 0, 0, 0, // mov $15, %eax (rt_sigreturn)
			0x0F, 0x05, // syscall
		},
		returns: []byte{0xC3},
		align:   1,
	},
}
