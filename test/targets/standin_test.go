package targets

// The stand-in vouches for runtime/sys, and these tests vouch for the stand-in: its constants and
// structures must be those of golang.org/x/sys/unix, and those of Apple's SDK where there is one.

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"quince/target"
	"quince/test/tools"
)

// matches returns the groups of each match of a pattern in some files.
func matches(t *testing.T, files fs.FS, glob, pattern string) (all [][]string) {
	names, err := fs.Glob(files, glob)
	require.NoError(t, err)
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		require.NoError(t, err)
		all = append(all, regexp.MustCompile(pattern).FindAllStringSubmatch(string(text), -1)...)
	}
	require.NotEmpty(t, all, "%s in %s", pattern, glob)
	return all
}

var (
	osLayer  = os.DirFS("../../runtime/sys")
	standIns = "standin/darwin.h"
)

func standInExports(t *testing.T) (names []string) {
	for _, m := range matches(t, tools.StandIn, "standin/*.c", `(?m)^EXPORT(?:\([^,]+, (\w+),|_AS\("([^"]+)")`) {
		names = append(names, m[1]+m[2])
	}
	return names
}

func TestStandInHasExactlyTheImports(t *testing.T) {
	var imports []string
	for _, m := range matches(t, osLayer, "*_darwin.go", `"import:([^"/]+)`) {
		imports = append(imports, m[1])
	}
	assert.ElementsMatch(t, standInExports(t), slices.Compact(slices.Sorted(slices.Values(imports))))
}

// standInStructs returns the names of the fields of each structure.
func standInStructs(t *testing.T) map[string][]string {
	structs := map[string][]string{}
	for _, m := range matches(t, tools.StandIn, standIns, `(?m)^struct d_(\w+) \{([^}]*)\}`) {
		for _, field := range regexp.MustCompile(`(\w+)(?:\[\d+\])?;`).FindAllStringSubmatch(m[2], -1) {
			structs[m[1]] = append(structs[m[1]], field[1])
		}
	}
	return structs
}

func standInConstants(t *testing.T) [][]string {
	return matches(t, tools.StandIn, standIns, `X\((\w+), (-?\w+)\)`)
}

// assertInC has a C compiler check conditions that may use the stand-in's header.
func assertInC(t *testing.T, compiler []string, includes string, conditions []string) {
	header, err := fs.ReadFile(tools.StandIn, standIns)
	require.NoError(t, err)
	source := fmt.Appendf(nil, "%s\n%s\n#define AT __builtin_offsetof\n#define SIZE(type, field) sizeof(((type *)0)->field)\n", includes, header)
	for _, condition := range conditions {
		source = fmt.Appendf(source, "_Static_assert(%s, %q);\n", condition, condition)
	}
	quietly(t, compiler[0], append(compiler[1:], "-fsyntax-only", "-w", save(t, "check.c", source))...)
}

func unixPackage(t *testing.T) string {
	return filepath.Join(strings.TrimSpace(quietly(t, "go", "list", "-m", "-f", "{{.Dir}}", "golang.org/x/sys")), "unix")
}

func TestConstantsAreThoseOfUnix(t *testing.T) {
	known := map[string]string{}
	for _, m := range matches(t, os.DirFS(unixPackage(t)), "z[et]*_darwin_arm64.go", `(?m)^\t([A-Z]\w+) += (?:syscall\.\w+\()?(-?\w+)`) {
		known[m[1]] = m[2]
	}
	onlyInSDK := regexp.MustCompile(`^(SA_|SIG_|RTLD_|ITIMER_|PROCESSOR_|CPU_STATE_|RUSAGE_INFO_)`)
	check := func(name, value string) {
		if !onlyInSDK.MatchString(name) {
			want, err := strconv.ParseInt(known[name], 0, 64)
			assert.NoError(t, err, name)
			got, _ := strconv.ParseInt(value, 0, 64)
			assert.Equal(t, want, got, name)
		}
	}
	for _, m := range standInConstants(t) {
		check(m[1], m[2])
	}
	for _, m := range matches(t, osLayer, "constants_darwin.go", `(\d+) ([A-Z]\w+)`) {
		check(m[2], m[1])
	}
}

func TestStructuresAreThoseOfUnix(t *testing.T) {
	positions := token.NewFileSet()
	file, err := parser.ParseFile(positions, filepath.Join(unixPackage(t), "ztypes_darwin_arm64.go"), nil, 0)
	require.NoError(t, err)
	config := types.Config{Error: func(error) {}} // a few of its types need other files
	unix, _ := config.Check("unix", positions, []*ast.File{file}, nil)
	sizes, structs := types.SizesFor("gc", "arm64"), standInStructs(t)

	var conditions []string
	for ours, theirs := range map[string]string{
		"timespec": "Timespec", "timeval": "Timeval", "itimerval": "Itimerval", "rlimit": "Rlimit", "winsize": "Winsize",
		"pollfd": "PollFd", "utsname": "Utsname", "kevent": "Kevent_t", "stat": "Stat_t", "statfs": "Statfs_t",
		"dirent": "Dirent", "termios": "Termios", "rusage": "Rusage",
	} {
		model := unix.Scope().Lookup(theirs).Type().Underlying().(*types.Struct)
		fields, names := slices.Collect(model.Fields()), structs[ours]
		conditions = append(conditions, fmt.Sprintf("sizeof(struct d_%s) == %d", ours, sizes.Sizeof(model)))
		for i, offset := range sizes.Offsetsof(fields) {
			if fields[i].Name() != "_" {
				conditions = append(conditions, fmt.Sprintf("AT(struct d_%s, %s) == %d && SIZE(struct d_%[1]s, %[2]s) == %[4]d",
					ours, names[0], offset, sizes.Sizeof(fields[i].Type())))
				names = names[1:]
			}
		}
	}
	compiler := tools.CrossCompiler
	if target.Host() == darwin {
		compiler = "cc"
	}
	assertInC(t, []string{compiler}, "", conditions)
}

func TestStandInIsLikeTheSDK(t *testing.T) {
	sdk := os.Getenv("QUINCE_MACOS_SDK")
	if sdk == "" && target.Host() == darwin {
		sdk = strings.TrimSpace(quietly(t, "xcrun", "--show-sdk-path"))
	} else if sdk == "" {
		t.Skip("QUINCE_MACOS_SDK names no folder with usr/include and usr/lib/libSystem.tbd")
	}
	var includes string
	var conditions []string
	for _, name := range strings.Fields(`dirent dlfcn errno fcntl libproc mach/mach mach-o/dyld poll pwd signal stdio stdlib string termios time unistd
		sys/event sys/ioctl sys/mman sys/mount sys/resource sys/select sys/socket sys/stat sys/sysctl sys/time sys/utsname sys/wait`) {
		includes += "#include <" + name + ".h>\n"
	}
	for _, m := range standInConstants(t) {
		conditions = append(conditions, m[1]+" == "+m[2])
	}
	for _, m := range matches(t, osLayer, "constants_darwin.go", `(\d+) ([A-Z]\w+)`) {
		conditions = append(conditions, m[2]+" == "+m[1])
	}
	for name, fields := range standInStructs(t) {
		conditions = append(conditions, fmt.Sprintf("sizeof(struct d_%s) == sizeof(struct %[1]s)", name))
		for _, field := range fields {
			conditions = append(conditions, fmt.Sprintf("AT(struct d_%s, %s) == AT(struct %[1]s, %[2]s) && SIZE(struct d_%[1]s, %[2]s) == SIZE(struct %[1]s, %[2]s)", name, field))
		}
	}
	clang := []string{"clang", "-target", "arm64-apple-macos11", "-isysroot", sdk}
	assertInC(t, clang, includes, conditions)

	// Each import must exist, and be called as variadic exactly if it is declared so.
	library, err := os.ReadFile(filepath.Join(sdk, "usr/lib/libSystem.tbd"))
	require.NoError(t, err)
	declarations := quietly(t, "clang", append(clang[1:], "-w", "-E", "-P", save(t, "declarations.c", []byte(includes)))...)
	for _, m := range matches(t, osLayer, "*_darwin.go", `"import:((\w+)[^"/]*)/?(\d?)"`) {
		assert.True(t, regexp.MustCompile(`[ ']_`+regexp.QuoteMeta(m[1])+`[,' ]`).Match(library), "libSystem has no %s", m[1])
		parameters := regexp.MustCompile(`[\s*]` + m[2] + `\s*\(([^;{]*)`).FindStringSubmatch(declarations)
		require.NotNil(t, parameters, m[2])
		fixed := ""
		if before, _, isVariadic := strings.Cut(parameters[1], "..."); isVariadic {
			fixed = strconv.Itoa(strings.Count(before, ","))
		}
		assert.Equal(t, fixed, m[3], "the fixed arguments of %s", m[2])
	}
}
