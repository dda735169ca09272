package process

// What a process can learn about itself.

import (
	"quince/gc"
	"quince/runtime/core"
	"quince/runtime/layout"
	"quince/runtime/node"
	"quince/runtime/sys"
	"quince/runtime/text"
)

// Programs behave as under this release of Node, and packages choose their code by these.
//
//quince:constant process.version "v26.15.1" attrs=ec
//quince:object process.versions attrs=ec
//quince:constant process.versions.node "26.15.1" attrs=ec
//quince:constant process.versions.modules "147" attrs=ec
//quince:constant process.versions.unicode "17.0" attrs=ec
//quince:constant process.versions.uv "1.52.1" attrs=ec
//quince:constant process.versions.v8 "14.6.202.34-node.59" attrs=ec
//quince:object process.release attrs=ec
//quince:constant process.release.name "node" attrs=ec
//quince:object process.features attrs=e
//quince:constant process.features.inspector false attrs=wec
//quince:constant process.features.debug false attrs=wec
//quince:constant process.features.tls false attrs=wec
//quince:constant process.features.require_module true attrs=wec
//quince:constant process.features.typescript "strip" attrs=wec
//quince:object process.config attrs=ec
//quince:object process.config.variables attrs=e

//quince:lazy process.platform attrs=ec
func Platform() Value { return text.FromASCII(sys.Platform) }

//quince:lazy process.arch attrs=ec
func Arch() Value { return text.FromASCII(sys.Architecture) }

//quince:lazy process.pid attrs=wec
func ID() Value { return core.Integer(sys.ProcessID()) }

//quince:lazy process.ppid attrs=wec
func ParentID() Value { return core.Integer(sys.Parent.Get()) }

// Identity returns the sys.Identity that its variant names.
//
//quince:method process.getuid 0 variant=1 attrs=wec
//quince:method process.geteuid 0 variant=2 attrs=wec
//quince:method process.getgid 0 variant=3 attrs=wec
//quince:method process.getegid 0 variant=4 attrs=wec
func Identity(variant int32) Value { return core.Integer(sys.Identity(variant).Get()) }

// Groups lists the supplementary groups and the effective one.
//
//quince:method process.getgroups 0 attrs=wec
func Groups() Value {
	ids, effective := make([]uint32, sys.Groups(nil)), sys.EffectiveGroup.Get()
	list, listed := core.NewEmptyArray(len(ids)+1), false
	for _, id := range ids[:max(sys.Groups(ids), 0)] {
		core.Push(list, core.Integer(int(id)))
		listed = listed || int(id) == effective
	}
	if !listed {
		core.Push(list, core.Integer(effective))
	}
	return list
}

var directory Value

//quince:method process.cwd 0 attrs=wec
func Cwd() Value {
	if directory == 0 {
		n := sys.WorkingDirectory(pathRoom[:])
		if n < 0 {
			core.Throw(node.SystemError(int32(n), text.FromASCII("uv_cwd"), layout.Undefined, layout.Undefined))
		}
		directory = text.FromUTF8(pathRoom[:n])
	}
	return directory
}

//quince:method process.chdir 1 attrs=wec
func Chdir(path Value) {
	if !path.IsString() {
		node.ThrowInvalidType(`The "directory" argument must be of type string`, path)
	}
	if result := sys.ChangeDirectory(node.Terminated(path)); result < 0 {
		core.Throw(node.SystemError(int32(result), text.FromASCII("chdir"), Cwd(), path))
	}
	directory = 0
}

//quince:method process.memoryUsage 0 attrs=wec
func MemoryUsage() Value {
	used, total := gc.Usage()
	usage := core.NewObject()
	node.Put(usage, "rss", Resident())
	node.Put(usage, "heapTotal", core.Integer(int(total)))
	node.Put(usage, "heapUsed", core.Integer(int(used)))
	// The contents of buffers lie in the heap, and are counted there.
	node.Put(usage, "external", layout.Int(0))
	node.Put(usage, "arrayBuffers", layout.Int(0))
	return usage
}

//quince:method process.memoryUsage.rss 0 attrs=wec
func Resident() Value { return core.Integer(sys.ResidentMemory()) }

// UsageCounter returns an item of sys.Usage.
//
//quince:primitive
func UsageCounter(i int32) int {
	var usage [16]int64
	sys.Usage(&usage)
	return int(usage[i&15])
}

//quince:primitive
func SwapMask(mask int) int { return sys.SwapMask(mask) }
