// Package os has the part of node:os that asks the system. It imports core, text, sys and node.
package os

import (
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
)

//quince:object %modules%.os
//quince:constant %modules%.os.EOL "\n" attrs=ec
//quince:constant %modules%.os.devNull "/dev/null" attrs=ec

//quince:method %modules%.os.type 0 variant=0 attrs=wec
//quince:method %modules%.os.hostname 0 variant=1 attrs=wec
//quince:method %modules%.os.release 0 variant=2 attrs=wec
//quince:method %modules%.os.version 0 variant=3 attrs=wec
//quince:method %modules%.os.machine 0 variant=4 attrs=wec
func Name(variant int32) layout.Value { return text.FromUTF8(sys.SystemName(int(variant))) }

//quince:method %modules%.os.platform 0 attrs=wec
func Platform() layout.Value { return text.FromASCII(sys.Platform) }

//quince:method %modules%.os.arch 0 attrs=wec
func Arch() layout.Value { return text.FromASCII(sys.Architecture) }

//quince:method %modules%.os.endianness 0 attrs=wec
func Endianness() layout.Value { return text.FromASCII("LE") }

//quince:method %modules%.os.availableParallelism 0 attrs=wec
func Parallelism() layout.Value { return core.Integer(sys.Parallelism()) }

//quince:method %modules%.os.totalmem 0 attrs=wec
func TotalMemory() layout.Value { return core.Integer(sys.InstalledMemory()) }

//quince:method %modules%.os.freemem 0 attrs=wec
//quince:method process.availableMemory 0 attrs=wec
func FreeMemory() layout.Value { return core.Integer(sys.FreeMemory()) }

//quince:method %modules%.os.uptime 0 attrs=wec
func Uptime() float64 { return sys.Uptime() }

//quince:method %modules%.os.loadavg 0 attrs=wec
func Load() layout.Value {
	return core.NewArrayOf([]layout.Value{core.Number(sys.Load(0)), core.Number(sys.Load(1)), core.Number(sys.Load(2))})
}

//quince:method %modules%.os.cpus 0 attrs=wec
func Processors() layout.Value {
	list, speed := core.NewEmptyArray(0), core.Integer(sys.ProcessorSpeed())
	model := text.FromUTF8(sys.ProcessorModel())
	if model == layout.EmptyString {
		model = text.FromASCII("unknown")
	}
	sys.EachProcessor(func(user, nice, system, idle, interrupts int) {
		processor, times := core.NewObject(), core.NewObject()
		node.Put(times, "user", core.Integer(user))
		node.Put(times, "nice", core.Integer(nice))
		node.Put(times, "sys", core.Integer(system))
		node.Put(times, "idle", core.Integer(idle))
		node.Put(times, "irq", core.Integer(interrupts))
		node.Put(processor, "model", model)
		node.Put(processor, "speed", speed)
		node.Put(processor, "times", times)
		core.Push(list, processor)
	})
	return list
}

// Niceness returns that of a process, or throws.
//
//quince:primitive
func Niceness(pid int) int {
	niceness, result := sys.Priority(pid)
	if result < 0 {
		core.Throw(node.BriefSystemError(int32(result), text.FromASCII("uv_os_getpriority")))
	}
	return niceness
}

//quince:primitive
func SetNiceness(pid, niceness int) int { return sys.SetPriority(pid, niceness) }

// Account returns a user's group, name, home and shell, or undefined.
//
//quince:primitive
func Account(user int) layout.Value {
	var a sys.Account
	if !sys.FindAccount(user, &a) {
		return layout.Undefined
	}
	return core.NewArrayOf([]layout.Value{core.Integer(a.Group), text.FromUTF8(a.Name), text.FromUTF8(a.Home), text.FromUTF8(a.Shell)})
}
