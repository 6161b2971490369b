package kernel

import (
	"github.com/blit8/blit8/asm/machine"
	"github.com/blit8/blit8/internal/op"
)

// The steps that draw through an alpha plane. The root package's type softTables
// describes what they read.

// SoftVariants returns every variant of a soft draw, and of its fill, that the root package runs.
func SoftVariants(draw, fill op.Op) []Variant {
	return append(AnyKey(With(op.Flip, draw)), Only(fill)...)
}

// soft is what those steps share.
type soft struct {
	*Kernel
	tables  variable
	key     KeyTest
	index   machine.Vec // the source of a fill
	toSolid machine.Vec
}

func (k *Kernel) newSoft() soft {
	s := soft{Kernel: k, tables: k.keep(k.BlendField("soft"), k.Op.Kind() == op.Soft || k.Op == op.SoftFill), key: k.NewKeyTest()}
	if k.Op.FillsSoftly() {
		s.index = k.Repeat(1, k.Mode("index"))
	}
	s.toSolid = s.vector("toSolid")
	return s
}

func (k soft) field(name string) machine.Addr {
	return machine.At(k.tables.get()).Field("softTables", name)
}
func (k soft) vector(name string) machine.Vec { return k.Repeat(16, k.field(name)) }

// load returns a window's alpha, which is 0 where the key hides the source, and its source.
func (k soft) load(w Window) (alpha, s machine.Vec) {
	if k.Op.FillsSoftly() {
		return w.Third(), k.index
	}
	s = w.Source()
	return k.AndNot(w.Third(), k.key.Hidden(s)), s
}

// levelOf returns each alpha's level, as the sum of the levels of its two halves
// and a carry from their remainders.
func (k soft) levelOf(alpha machine.Vec) machine.Vec {
	high, low := k.AndByte(k.Shift16(alpha, -4), 15), k.AndByte(alpha, 15)
	carry := k.Average(k.Shuffle(k.vector("highRemainder"), high), k.Shuffle(k.vector("lowRemainder"), low))
	return k.plusTopBit(k.Add(k.Shuffle(k.vector("highLevel"), high), k.Shuffle(k.vector("lowLevel"), low)), carry)
}

func (k soft) plusTopBit(v, top machine.Vec) machine.Vec {
	return k.Add(v, k.AndByte(k.Shift16(top, -7), 1))
}

// Soft is the step for any tables. It settles the clear and solid pixels of a
// vector at once, and then looks the others up one by one, through the stack.
func Soft(kernel *Kernel) Step {
	// Lookups that are too many go to a spare lane, which costs less than a branch after each.
	const lookupsAtOnce, spareLane = 4, 64
	k := kernel.newSoft()
	size, table, words := max(k.Lanes(), narrowestRegister), k.BlendField("rows"), k.NewInterleaver(4)
	results, offsets := k.Local(spareLane+8), k.Local(4*spareLane+8)
	k.StoreInt(k.Int(machine.Const(0)), offsets.Plus(4*spareLane))

	// A level's table has 257 rows, so the row is 256×level + level + s.
	saveOffsets := func(alpha, s, d machine.Vec) {
		level := k.levelOf(alpha)
		row := k.Add(level, s)
		page := k.plusTopBit(level, k.Average(k.Add(level, k.Splat(0xff)), s))
		planes := []machine.Vec{words.Spread(d), words.Spread(row), words.Spread(page), k.Splat(0)}
		for i, v := range words.Interleave(planes, 4*k.Lanes()/size) {
			k.Store(v, size, offsets.Plus(i*size))
		}
	}
	lookUp := func(offset, result machine.Addr) {
		k.StoreByte(k.LoadInt(machine.At(table).Indexed(k.LoadInt(offset, 4), 1), 1), result)
	}

	return Step{Window: func(w Window) func() {
		alpha, s := k.load(w)
		d, solid := w.Destination(), k.Average(alpha, k.toSolid)
		result, isMixed := k.SelectByTop(solid, s, d), k.Xor(solid, k.Average(alpha, k.vector("toShown")))
		mixed := k.TopBits(isMixed)
		some := mixed.Is(machine.NotEqual, machine.Const(0))
		k.If("settled", some, func() {
			saveOffsets(alpha, s, d)
			k.IfElse("many", k.seemsSparse(mixed), func() {
				k.Loop("mixed", func() machine.Condition {
					for range lookupsAtOnce {
						lane := k.TakeLowestBit(mixed)
						lookUp(offsets.Indexed(lane, 4), results.Indexed(lane, 1))
					}
					return some
				})
			}, func() {
				lane, turn := k.Int(machine.Const(0)), min(k.Lanes(), 16)
				k.Loop("lanes", func() machine.Condition {
					for i := range turn {
						lookUp(offsets.Indexed(lane, 4).Plus(4*i), results.Indexed(lane, 1).Plus(i))
					}
					k.AddInt(lane, machine.Const(turn))
					return lane.Is(machine.Less, machine.Const(k.Lanes()))
				})
			})
			k.Assign(result, k.SelectByTop(isMixed, k.Load(size, results), result))
		})
		return func() { w.Put(result, machine.Mask{}) }
	}}
}

// seemsSparse holds unless some four lanes, an eighth of a vector apart, are all set.
func (k soft) seemsSparse(lanes machine.Int) machine.Condition {
	run := k.Int(lanes)
	for _, distance := range []int{k.Lanes() / 8, k.Lanes() / 4} {
		further := k.Int(run)
		k.ShiftInt(further, -distance)
		k.AndInt(run, further)
	}
	return run.Is(machine.Equal, machine.Const(0))
}

// SoftDefault is the step for the default palette, which needs no lookup. It
// starts from the destination and, for each bit of the source's weight from the
// lowest, averages that with the source if the bit is set, or else with the
// destination. Rounding down each time but the last rounds the whole mean exactly.
func SoftDefault(kernel *Kernel) Step {
	k := kernel.newSoft()
	weighing := k.Int(k.field("weighing"))
	has := func(flag int) machine.Condition { return weighing.Is(machine.HasAny, machine.Const(flag)) }

	return Step{Window: func(w Window) func() {
		alpha, s := k.load(w)
		d, mean := w.Destination(), k.Variable()
		weight := k.Add(alpha, k.vector("halfLevel"))
		average := func(mean machine.Vec, bit int, up bool) machine.Vec {
			return k.averageFields(mean, k.SelectByTop(k.Shift16(weight, 7-bit), s, d), up)
		}
		k.Assign(mean, d)
		k.If("sixteenths", has(op.WeighsFiner|op.WeighsByTable), func() {
			k.IfElse("by_table", has(op.WeighsFiner), func() { k.Assign(mean, average(d, 3, false)) }, func() {
				k.Assign(weight, k.weightOf(alpha))
				k.Assign(mean, average(average(d, 2, false), 3, true))
			})
		})
		result := k.SelectByTop(k.Average(alpha, k.toSolid), s, average(average(average(average(mean, 4, false), 5, false), 6, false), 7, true))
		k.If("any_red", has(op.SparesKey), func() {
			const red, topTwoReds = 0xe0, (0xe0 + 0xc0) / 2
			even := k.Equal(k.And(weight, k.vector("weightBits")), k.Splat(0x80))
			between := k.Equal(k.Average(k.AndByte(s, red), k.AndByte(d, red)), k.Splat(topTwoReds))
			k.Assign(result, k.Add(result, k.AndByte(k.And(even, between), red))) // which is one less
		})
		return func() { w.Put(result, machine.Mask{}) }
	}}
}

// weightOf returns each alpha's weight, where at most one level starts within each sixteen.
func (k soft) weightOf(alpha machine.Vec) machine.Vec {
	high := k.AndByte(k.Shift16(alpha, -4), 15)
	by := func(table string) machine.Vec { return k.Shuffle(k.vector(table), high) }
	return k.SelectByTop(k.Average(alpha, by("toLastWeight")), by("lastWeight"), by("firstWeight"))
}

// averageFields averages each bit field of two indices of the default palette.
// Once every field's sum is even, no bit falls into the field below.
func (k soft) averageFields(a, b machine.Vec, up bool) machine.Vec {
	if up {
		return k.Average(k.Or(a, k.AndByte(b, op.LowestFieldBits)), k.Or(b, k.AndByte(a, op.LowestFieldBits)))
	}
	others := k.Splat(0xff &^ op.LowestFieldBits)
	return k.Average(k.And(a, k.Or(b, others)), k.And(b, k.Or(a, others)))
}
