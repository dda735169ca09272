package targets

import (
	"bytes"
	"debug/elf"
	"debug/macho"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince"
	"quince/target"
	"quince/test/tools"
)

// linkWithLLD links a Mach-O object against a description of a libSystem that has what the stand-in has.
func linkWithLLD(t *testing.T, object string, flags ...string) string {
	t.Helper()
	library := save(t, "libSystem.tbd", fmt.Appendf(nil, `--- !tapi-tbd
tbd-version: 4
targets: [ arm64-macos ]
install-name: /usr/lib/libSystem.B.dylib
exports:
  - targets: [ arm64-macos ]
    symbols: [ '_%s' ]
...
`, strings.Join(standInExports(t), "', '_")))
	path := filepath.Join(t.TempDir(), "program")
	quietly(t, "lld", append([]string{"-flavor", "darwin", "-arch", "arm64", "-platform_version", "macos", "11.0", "11.0", object, library, "-o", path}, flags...)...)
	return path
}

func linkers(system target.Target) [][]string {
	if system.OS == "darwin" {
		if target.Host() == darwin {
			return [][]string{{"cc"}, {"cc", "-Wl,-dead_strip"}}
		}
		return [][]string{{"ld64.lld"}, {"ld64.lld", "-dead_strip"}}
	}
	gnu := map[string]string{"arm64": "aarch64-linux-gnu-", "amd64": "x86_64-linux-gnu-"}[system.Arch]
	return [][]string{{gnu + "ld"}, {gnu + "ld", "--gc-sections"}, {"ld.lld"}, {gnu + "gcc", "-static-pie"}}
}

func TestObjectsLink(t *testing.T) {
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		for name, o := range map[string]quince.Options{"plain": {}, "stripped": {Strip: true}, "debug": {Debug: true}} {
			o.Emit = quince.Object
			object := save(t, "sample.o", build(t, sample, system, o))
			for _, linker := range linkers(system) {
				t.Run(name+"/"+strings.Join(linker, " "), func(t *testing.T) {
					path := filepath.Join(t.TempDir(), "program")
					if linker[0] == "ld64.lld" {
						path = linkWithLLD(t, object, linker[1:]...)
					} else {
						quietly(t, linker[0], append(linker[1:], object, "-o", path)...)
					}
					assertRunsAsSample(t, system, path)
				})
			}
		}
	})
}

func symbolNames(t *testing.T, system target.Target, file []byte) (names []string) {
	if system.OS == "darwin" {
		f, err := macho.NewFile(bytes.NewReader(file))
		require.NoError(t, err)
		for _, s := range f.Symtab.Syms {
			names = append(names, strings.TrimPrefix(s.Name, "_"))
		}
		return names
	}
	f, err := elf.NewFile(bytes.NewReader(file))
	require.NoError(t, err)
	symbols, _ := f.Symbols() // there may be none
	for _, s := range symbols {
		names = append(names, s.Name)
	}
	return names
}

func TestStrip(t *testing.T) {
	tools.OnEveryTarget(t, func(t *testing.T, system target.Target) {
		for _, emit := range []quince.Emit{quince.Executable, quince.Object} {
			plain, stripped := build(t, sample, system, quince.Options{Emit: emit}), build(t, sample, system, quince.Options{Emit: emit, Strip: true})
			assert.Regexp(t, `\bdescend\b`, symbolNames(t, system, plain))
			assert.Contains(t, symbolNames(t, system, plain), "sys.NewStack")
			assert.NotRegexp(t, `descend|sys\.`, symbolNames(t, system, stripped))
			assert.Less(t, len(stripped), len(plain))
			if emit == quince.Executable {
				assertRunsAsSample(t, system, save(t, "sample", stripped))
			}
		}
	})
}
