package sys

// What Linux tells of the machine in /proc.

import "quince/runtime/intrinsic"

var report [1 << 16]byte

// readReport returns the start of a file, until the next call.
func readReport(path string) []byte {
	fd, used := Open(intrinsic.Bytes(path), OpenRead, 0), 0
	if fd < 0 {
		return nil
	}
	for n := 1; n > 0 && used < len(report); used += max(n, 0) {
		n = Read(fd, report[used:])
	}
	Close(fd)
	return report[:used]
}

// after returns what follows the first occurrence of a label, or nothing.
func after(text []byte, label string) []byte {
	for ; len(text) >= len(label); text = text[1:] {
		n := 0
		for n < len(label) && text[n] == label[n] {
			n++
		}
		if n == len(label) {
			return text[n:]
		}
	}
	return nil
}

// nextNumber reads the first digits in a text.
func nextNumber(text []byte) (n int, rest []byte) {
	for len(text) > 0 && text[0]-'0' > 9 {
		text = text[1:]
	}
	for ; len(text) > 0 && text[0]-'0' <= 9; text = text[1:] {
		n = 10*n + int(text[0]-'0')
	}
	return n, text
}

func labelled(path, label string) int {
	n, _ := nextNumber(after(readReport(path), label))
	return n
}

// ResidentMemory returns the bytes of this process that are in memory.
func ResidentMemory() int { return labelled("/proc/self/status\x00", "VmRSS:") << 10 }

// PeakMemory returns the most that ResidentMemory has been. Unlike rusage it leaves out the parent's, from before exec.
func PeakMemory() int { return labelled("/proc/self/status\x00", "VmHWM:") << 10 }

// InstalledMemory returns the bytes that the machine has, whatever a container may use.
func InstalledMemory() int { return labelled("/proc/meminfo\x00", "MemTotal:") << 10 }

// FreeMemory returns the bytes that could be had without swapping.
func FreeMemory() int { return labelled("/proc/meminfo\x00", "MemAvailable:") << 10 }

// hundredths returns number i of a file of numbers with two decimals.
func hundredths(path string, i int) float64 {
	whole, fraction, text := 0, 0, readReport(path)
	for range i + 1 {
		whole, text = nextNumber(text)
		fraction, text = nextNumber(text)
	}
	return float64(100*whole+fraction) / 100
}

// Uptime returns the seconds since the machine started.
func Uptime() float64 { return hundredths("/proc/uptime\x00", 0) }

// Load returns, by index, the average load over 1, 5 or 15 minutes.
func Load(i int) float64 { return hundredths("/proc/loadavg\x00", i) }

// ProcessorSpeed returns the megahertz of the first processor, or 0.
func ProcessorSpeed() int { return labelled("/proc/cpuinfo\x00", "cpu MHz") }

// ProcessorModel returns the name of the first processor, until the next call in this file.
func ProcessorModel() []byte {
	name := after(readReport("/proc/cpuinfo\x00"), "model name\t: ")
	return name[:max(len(name)-len(after(name, "\n"))-1, 0)]
}

// EachProcessor visits the milliseconds that each has spent on users' code, on nice code, in the
// system, idle and on interrupts.
func EachProcessor(visit func(user, nice, system, idle, interrupts int)) {
	const tick = 10
	for text := after(readReport("/proc/stat\x00"), "\ncpu"); len(text) > 0; text = after(text, "\ncpu") {
		var numbers [7]int // the first is the processor's own
		for i := range len(numbers) {
			numbers[i], text = nextNumber(text)
		}
		visit(tick*numbers[1], tick*numbers[2], tick*numbers[3], tick*numbers[4], tick*numbers[6])
	}
}

// FindAccount looks in /etc/passwd, since only the C library can ask a directory service.
func FindAccount(user int, into *Account) (found bool) {
	fd := Open(intrinsic.Bytes("/etc/passwd\x00"), OpenRead, 0)
	if fd < 0 {
		return false
	}
	const longestLine = 2048
	for position := 0; !found; {
		n := TransferOnce(fd, report[:longestLine], position, false)
		if n <= 0 {
			break
		}
		line, _ := cutAt(report[:n], '\n')
		found, position = readAccount(line, user, into), position+len(line)+1
	}
	Close(fd)
	return found
}

func cutAt(text []byte, separator byte) (before, rest []byte) {
	for i := range text {
		if text[i] == separator {
			return text[:i], text[i+1:]
		}
	}
	return text, nil
}

func readAccount(line []byte, user int, into *Account) bool {
	var fields [7][]byte // name, password, user, group, full name, home, shell
	for i := range len(fields) {
		fields[i], line = cutAt(line, ':')
	}
	id, _ := nextNumber(fields[2])
	group, _ := nextNumber(fields[3])
	*into = Account{Group: group, Name: fields[0], Home: fields[5], Shell: fields[6]}
	return len(fields[2]) > 0 && id == user
}
