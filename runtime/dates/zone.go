package dates

// Time zones come from the system's files, at the first use of a local time.

import (
	"quince/runtime/ascii"
	"quince/runtime/calendar"
	"quince/runtime/core"
	"quince/runtime/intrinsic"
	"quince/runtime/layout"
	"quince/runtime/numtext"
	"quince/runtime/sys"
	"quince/runtime/text"
)

const zoneFolder = "/usr/share/zoneinfo/"

var (
	local *calendar.Zone
	// setting is what the program has assigned to process.env.TZ: a string, undefined, or zero bits if nothing.
	setting Value
	// named is an object that has each zone that an option has asked for, in a holder.
	named Value
)

// SetTimeZone follows a change to process.env.TZ.
//
//quince:primitive
func SetTimeZone(name Value) { setting, local = name, nil }

//quince:inline
func localZone() *calendar.Zone {
	if intrinsic.Unlikely(local == nil) {
		local = systemZone()
	}
	return local
}

func localTime(t int64) int64 { return localZone().Local(t) }

func variable() (value []byte, present bool) {
	if setting == undefined {
		return nil, false
	}
	if setting != 0 {
		return text.UTF8(setting), true
	}
	return sys.Variable("TZ=")
}

// systemZone falls back on UTC, as the C library does.
func systemZone() *calendar.Zone {
	zone := new(calendar.Zone)
	name, present := variable()
	if !present {
		name = []byte("/etc/localtime")
	}
	if ascii.HasPrefix(name, ":") {
		name = name[1:]
	}
	switch {
	case ascii.HasPrefix(name, "/"):
		if loadFile(zone, name) {
			zone.Name = identifier(name)
		}
	case !loadNamed(zone, name):
		zone.LoadRule(name)
	}
	return zone
}

// identifier returns what follows zoneinfo/ in a path or in the target of a link.
func identifier(path []byte) []byte {
	target := make([]byte, 1024)
	if n := sys.ReadLink(terminated(path), target); n > 0 && ascii.HasPrefix(path, "/etc/") {
		path = target[:n]
	}
	for ; len(path) > 0; path = path[1:] {
		if ascii.HasPrefix(path, "zoneinfo/") {
			return path[len("zoneinfo/"):]
		}
	}
	return nil
}

func terminated(path []byte) []byte {
	return append(append(make([]byte, 0, len(path)+1), path...), 0)[:len(path)]
}

func loadNamed(zone *calendar.Zone, name []byte) bool {
	for _, c := range name {
		if c == '.' || c == 0 {
			return false
		}
	}
	if !loadFile(zone, append([]byte(zoneFolder), name...)) {
		return false
	}
	zone.Name = name
	return true
}

func loadFile(zone *calendar.Zone, path []byte) bool {
	const largest = 1 << 15 // the system's own are under 4 KB
	fd := sys.Open(terminated(path), 0, 0)
	if fd < 0 {
		return false
	}
	data := make([]byte, largest)
	n := sys.TransferOnce(fd, data, 0, false)
	sys.Close(fd)
	return n > 0 && zone.Load(append(make([]byte, 0, n), data[:n]...))
}

type holder struct {
	layout.Header
	zone *calendar.Zone
}

// namedZone returns the zone of a timeZone option.
func namedZone(name Value) *calendar.Zone {
	if named == 0 {
		named = core.Create(layout.Null)
	}
	if known := core.Get(named, core.StringKey(name)); known != undefined {
		return intrinsic.Untag[holder](known).zone
	}
	zone, bytes := new(calendar.Zone), text.UTF8(name)
	upper, _ := text.FlipASCII(name, 'a')
	if !text.Is(upper, "UTC") && !text.Is(upper, "GMT") && !loadOffset(zone, bytes) && !loadNamed(zone, bytes) {
		core.ThrowRangeError("Invalid time zone specified: %s", name)
	}
	core.Define(named, core.StringKey(name), core.BoxCell(&holder{zone: zone}))
	return zone
}

// loadOffset takes +05:30, as the POSIX rule with the opposite sign.
func loadOffset(zone *calendar.Zone, name []byte) bool {
	if len(name) != len("+05:30") || name[0] != '+' && name[0] != '-' || name[3] != ':' {
		return false
	}
	hours, _ := numtext.ScanInteger(name[1:3], 10)
	return hours < 24 && zone.LoadRule(append(append([]byte("GMT"), '+'+'-'-name[0]), name[1:]...))
}
