// Package target names the systems that quince compiles for. It imports nothing of quince.
package target

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// A Target is an operating system, an architecture and the optional instructions that may be used.
// It is comparable, and its zero value is invalid.
type Target struct {
	OS   string // as GOOS spells it
	Arch string // as GOARCH spells it
	// FloatToJS says that the CPU does ECMAScript's ToInt32 in one instruction: arm64's FJCVTZS.
	FloatToJS bool
}

// The targets, each with its baseline CPU.
var (
	LinuxARM64  = Target{OS: "linux", Arch: "arm64"}
	LinuxAMD64  = Target{OS: "linux", Arch: "amd64"}
	DarwinARM64 = Target{OS: "darwin", Arch: "arm64", FloatToJS: true}
)

// All lists the targets.
var All = []Target{LinuxARM64, LinuxAMD64, DarwinARM64}

type cpu struct {
	name, arch string
	floatToJS  bool
}

// FJCVTZS came with Armv8.3.
var cpus = []cpu{
	{"armv8-a", "arm64", false},
	{"neoverse-n1", "arm64", false},
	{"armv8.3-a", "arm64", true},
	{"neoverse-n2", "arm64", true},
	{"neoverse-v1", "arm64", true},
	{"neoverse-v2", "arm64", true},
	{"apple-m1", "arm64", true},
	{"x86-64-v3", "amd64", false},
}

// String returns the name that Parse takes, which leaves out the CPU.
func (t Target) String() string { return t.OS + "-" + t.Arch }

// Host returns the system that the compiler is running on, which may not be one of All.
func Host() Target {
	host := Target{OS: runtime.GOOS, Arch: runtime.GOARCH}
	if host.String() == DarwinARM64.String() {
		return DarwinARM64
	}
	return host
}

// Parse returns the target with a name such as "linux-arm64". An empty name means the host, and an
// empty cpuName the architecture's baseline.
func Parse(name, cpuName string) (Target, error) {
	if name == "" {
		name = Host().String()
	}
	i := slices.IndexFunc(All, func(t Target) bool { return t.String() == name })
	if i < 0 {
		var names []string
		for _, t := range All {
			names = append(names, t.String())
		}
		return Target{}, fmt.Errorf("unsupported target %q: choose from %s", name, strings.Join(names, ", "))
	}
	t := All[i]
	if cpuName == "" {
		return t, nil
	}
	var names []string
	for _, c := range cpus {
		if c.arch != t.Arch {
			continue
		}
		if c.name == cpuName {
			t.FloatToJS = c.floatToJS
			return t, nil
		}
		names = append(names, c.name)
	}
	return Target{}, fmt.Errorf("unknown CPU %q for %s: choose from %s", cpuName, t, strings.Join(names, ", "))
}

// IsLoadStore reports whether the CPU's addresses have an index or an offset but not both, and one instruction can
// load or store a pair of registers.
func (t Target) IsLoadStore() bool { return t.Arch == "arm64" }

// VectorBytes returns the size of the vectors that loops use: NEON's or AVX2's.
func (t Target) VectorBytes() int64 {
	if t.Arch == "amd64" {
		return 32
	}
	return 16
}
