package intrinsics

import (
	"slices"
	"strings"

	"fpverify/internal/ir"
	"fpverify/semantics/internal/attr"
	"fpverify/semantics/internal/scan"
	"fpverify/semantics/internal/val"
)

// Accesses to images and buffers, and products of matrices, stay opaque. But LLVM trims the vectors
// that they take and give, so each is first brought to one form, whatever its length.

const channels = 4 // of a texel or a formatted element

func amdComponents() []row {
	const dimensions = ".{1d,2d,3d,cube,1darray,2darray}"
	return []row{
		{"{raw,struct}{,.ptr}.buffer.load s.buffer.load", "A:??*", bufferLoad},
		{"{raw,struct}{,.ptr}.buffer.load.format {raw,struct}{,.ptr}.tbuffer.load", "A:?*", func(c *call) val.Value {
			return c.channelsOf(1<<channels-1, c.name, c.arguments())
		}},
		{"{raw,struct}{,.ptr}.buffer.store.format {raw,struct}{,.ptr}.tbuffer.store", "v:A*", func(c *call) val.Value {
			return c.storeChannels(1<<min(len(c.Args[0]), channels)-1, c.name, c.arguments())
		}},
		{"image.{load,load.mip,getlod,getresinfo}" + dimensions + " image.load.{2dmsaa,2darraymsaa} " +
			"image.sample{,.c}{,.b,.d,.cd}{,.cl}{,.o}" + dimensions + " image.sample{,.c}{.l,.lz}{,.o}" + dimensions, "A:k???*", func(c *call) val.Value {
			name, args := c.plainest()
			return c.channelsOf(c.constant(), name, args[1:])
		}},
		{"image.gather4{,.c}{,.b}{,.cl}{,.o}.{2d,cube,2darray} image.gather4{,.c}{.l,.lz}{,.o}.{2d,cube,2darray}", "A:k???*", func(c *call) val.Value {
			name, args := c.plainest()
			return c.opaqueAs(name, c.In.Type, args)
		}},
		{"image.store{,.mip}" + dimensions + " image.store.{2dmsaa,2darraymsaa}", "v:Ak???*", func(c *call) val.Value {
			name, args := c.plainest()
			return c.storeChannels(c.constant(), name, slices.Delete(args, 1, 2))
		}},
		{"exp", "v:kkAAAA??", export},
		{"mfma.scale.f32.{16x16x128,32x32x64}", "?:IJ?kk*", trimmedMatrices([2]int{0, 3}, [2]int{1, 4})},
		{"wmma.f32.16x16x128 wmma.{scale,scale16}.f32.16x16x128", "?:kIkJ*", trimmedMatrices([2]int{1, 0}, [2]int{3, 2})},
	}
}

// onlyReads reports whether the call is known to write nothing, so that it can be split.
func (c *call) onlyReads() bool {
	effects := attr.EffectsOf(c.In.Call.Callee.Func.Attrs)
	return !slices.ContainsFunc(effects[:], func(m attr.AccessMode) bool { return m&attr.Writes != 0 })
}

func (c *call) opaqueAs(name string, result *ir.Type, args []argument) val.Value {
	return c.opaque(c.as("llvm.amdgcn."+name, result, args...))
}

// bufferLoad reads each element by itself. LLVM takes that for the same, but a buffer may be swizzled,
// or check its bounds once for the whole vector.
func bufferLoad(c *call) val.Value {
	at, size := 1+val.Btoi(c.says("struct")), c.element().Bits/8
	if !c.onlyReads() || at >= len(c.Args) || c.In.Args[at].Type.Kind != ir.IntType || size == 0 {
		return c.opaque(c.Site)
	}
	if !c.RelyOn("a load from a buffer may be split into its elements") {
		return c.opaque(c.Site)
	}
	offset := c.Args[at][0]
	return c.fill(func(i int) val.Lane {
		args := c.arguments()
		args[at] = made(offset.Type, c.derived(c.B.Add(offset.Term, c.B.Int(int64(i*size), offset.Type.Bits)), offset))
		return c.opaqueAs(c.name, c.element(), args)[0]
	})
}

// plainest spells an access to an image without the operands that ask for nothing: a mipmap level,
// an offset or a bias of zero.
func (c *call) plainest() (name string, args []argument) {
	name, args = c.name, c.arguments()
	drop := func(at int, word, instead string) {
		if !c.says(word) || at < 1 || at >= len(args) {
			return
		}
		if v := args[at].Value; v.Kind == ir.Zero || v.Kind == ir.Scalar && v.Bits.Sign() == 0 {
			name, args = strings.Replace(name, "."+word+".", instead, 1), slices.Delete(args, at, at+1)
		}
	}
	// A level stands before the image, any sampler with its flag, and two words of control.
	drop(len(args)-4, "mip", ".")
	drop(len(args)-6, "l", ".lz.")
	drop(1+val.Btoi(c.says("o")), "b", ".")
	drop(1, "o", ".")
	return name, args
}

// channelsOf reads every channel, and gives those that a mask chooses. Further lanes are poison.
func (c *call) channelsOf(mask int, name string, args []argument) val.Value {
	if !c.onlyReads() || mask%(1<<channels) == 0 || c.says("tbuffer", "format") && c.LaneCount(c.In.Type) > channels {
		return c.opaque(c.Site)
	}
	var chosen val.Value
	for i, x := range c.opaqueAs(name, ir.VectorOf(channels, c.element()), args) {
		if mask>>i&1 != 0 {
			chosen = append(chosen, x)
		}
	}
	return c.fill(func(i int) val.Lane {
		if i < len(chosen) {
			return chosen[i]
		}
		return c.Poison(c.element())
	})
}

// storeChannels writes every channel. One that the mask leaves out gets zero, or from GFX12 on the
// first value.
func (c *call) storeChannels(mask int, name string, args []argument) val.Value {
	given, t := c.Args[0], c.Args[0][0].Type
	if c.generation() == 0 || mask == 0 || mask&(mask+1) != 0 || mask >= 1<<min(len(given), channels) || len(given) > channels {
		return c.opaque(c.Site)
	}
	all := slices.Repeat(val.Value{c.Zero(t)}, channels)
	for i := range all {
		if mask>>i&1 != 0 {
			all[i] = given[i]
		} else if c.generation() >= 12 {
			all[i] = given[0]
		}
	}
	args[0] = made(ir.VectorOf(channels, t), all...)
	return c.opaqueAs(name, c.In.Type, args)
}

// export ignores the values that its mask leaves out.
func export(c *call) val.Value {
	args := c.arguments()
	for i := range channels {
		if t := args[2+i].Type; c.Immediate(1)>>i&1 == 0 && t.Kind != ir.VectorType {
			args[2+i] = made(t, c.Zero(t))
		}
	}
	return c.opaqueAs(c.name, c.In.Type, args)
}

// trimmedMatrices drops the registers that a matrix of 6 or 4 bits leaves unused. Each pair holds
// the positions of a matrix and of its format.
func trimmedMatrices(pairs ...[2]int) operation {
	return func(c *call) val.Value {
		args, full := c.arguments(), 8<<val.Btoi(c.says("wmma"))
		for _, pair := range pairs {
			v, format := c.Args[pair[0]], c.Immediate(pair[1])
			if !strings.Contains(scan.CalleeName(c.In), ".f8f6f4") || format > 4 {
				return c.opaque(c.Site)
			}
			n := min(len(v), full*[...]int{8, 8, 6, 6, 4}[format]/8)
			args[pair[0]] = made(ir.VectorOf(n, v[0].Type), v[:n]...)
		}
		return c.opaqueAs(c.name+".f8f6f4", c.In.Type, args)
	}
}
