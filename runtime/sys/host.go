package sys

import "quince/runtime/intrinsic"

// An Identity is one of the numbers that a process has.
type Identity int32

// The identities.
const (
	Parent Identity = iota
	User
	EffectiveUser
	Group
	EffectiveGroup
)

// Get returns this process's.
func (which Identity) Get() int {
	calls := [...]uintptr{callParentID, callUser, callEffectiveUser, callGroup, callEffectiveGroup}
	return int(uint32(call(calls[which], 0, 0, 0)))
}

// Groups copies the ids of the supplementary groups and returns their count. With no room it only counts.
func Groups(into []uint32) int {
	return call(callGroups, uintptr(len(into)), intrinsic.Address(&into[0]), 0)
}

// Usage gives the microseconds of user and system time, then the 14 counters of struct rusage, the first
// in kilobytes.
func Usage(into *[16]int64) {
	var x [18]int64
	call(callUsage, 0, intrinsic.Address(&x), 0)
	into[0], into[1] = x[0]*1e6+int64(int32(x[1])), x[2]*1e6+int64(int32(x[3]))
	copy(into[2:], x[4:])
	into[2] /= residentPerKilobyte
}

var names [6][nameSize]byte // struct utsname

// SystemName returns, by index, the system's name, the host's, the release, the version or the machine.
func SystemName(i int) []byte {
	call(callSystemName, intrinsic.Address(&names), 0, 0)
	return Terminated(intrinsic.Address(&names[i]))
}

// SetPriority sets a process's niceness.
func SetPriority(pid, niceness int) int {
	return call(callSetPriority, 0, uintptr(pid), uintptr(niceness))
}

// An Account describes a user. Its texts last until the next call in this package.
type Account struct {
	Group             int
	Name, Home, Shell []byte
}
