package backend

import (
	"debug/elf"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"quince/arm64"
	"quince/target"
	"quince/test/tools"
)

// The text must be something that an assembler takes, and on arm64 it must mean the same bytes.
func TestARM64TextAssemblesToTheSameCode(t *testing.T) {
	assembler := tools.Command(t, "llvm-mc")
	funcs, _ := randomProgram(0)
	var source strings.Builder
	var want []byte
	var relocated []int
	for _, f := range funcs {
		text, err := Assembly(f, target.LinuxARM64)
		require.NoError(t, err)
		code, err := Compile(f, target.LinuxARM64)
		require.NoError(t, err)
		source.WriteString(".balign 16\n" + strings.ReplaceAll(text, ".L", ".L"+f.Name+"_"))
		want = arm64.Machine{}.AppendPadding(want, int32(-len(want)&15))
		for _, r := range code.Relocs {
			relocated = append(relocated, len(want)+int(r.Offset))
		}
		want = append(want, code.Bytes...)
	}

	path := filepath.Join(t.TempDir(), "code.o")
	command := exec.Command(assembler, "-triple=aarch64-linux-gnu", "-filetype=obj", "-o", path)
	command.Stdin = strings.NewReader(source.String())
	messages, err := command.CombinedOutput()
	require.NoError(t, err, "%.2000s", messages)
	object, err := elf.Open(path)
	require.NoError(t, err)
	defer object.Close()
	got, err := object.Section(".text").Data()
	require.NoError(t, err)
	require.Equal(t, len(want), len(got))
	for _, offset := range relocated {
		// The assembler resolves calls within the file.
		if want[offset+3] == 0x94 {
			copy(want[offset:], got[offset:offset+4])
		}
	}
	for offset := 0; offset < len(want); offset += 4 {
		require.Equal(t, want[offset:offset+4], got[offset:offset+4], "at %#x", offset)
	}
}
