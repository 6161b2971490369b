package blit8

import (
	"fmt"
	"image"

	"github.com/blit8/blit8/internal/op"
)

// Levels holds a blend table for each level of opacity, for [DrawSoft] and
// [FillSoft]. tables.Effects has one ready. It is safe to share between
// goroutines. Only [NewLevels] makes valid ones.
type Levels struct {
	blends []*Blend // by level
	all    Blend    // what a soft job has for its blend
}

// NewLevels prepares the levels from 0, which is clear, to n, which is solid.
// table returns each one's table, which is copied as by [NewBlend]. Each takes
// a little over 64 KiB. NewLevels panics unless n is from 1 to 256.
//
// Drawing is several times faster with the default palette's tables for 8, 12,
// 16 or 32 levels. The pixels are those of the tables in every case.
func NewLevels(n int, table func(level int) *[256][256]uint8) *Levels {
	if n < 1 || n > 256 {
		panic(fmt.Sprintf("blit8: there can be 1 to 256 levels, not %d", n))
	}
	l, rows := &Levels{blends: make([]*Blend, n+1)}, make([][256]uint8, (n+1)*levelRows)
	for level := range l.blends {
		t := table(level)
		if t == nil {
			panic(fmt.Sprintf("blit8: the table of level %d is nil", level))
		}
		own := (*[256][256]uint8)(rows[slotOf(level, n)*levelRows:])
		*own = *t
		l.blends[level] = blendOver(own)
	}
	l.all = softBlend(rows, min(n, 255))
	return l
}

// Blend returns the table of one level, for [Options]. It shares l's memory.
func (l *Levels) Blend(level int) *Blend {
	if l.check(); level < 0 || level >= len(l.blends) {
		panic(fmt.Sprintf("blit8: level %d is not from 0 to %d", level, len(l.blends)-1))
	}
	return l.blends[level]
}

func (l *Levels) check() {
	if l == nil || l.all.kind == op.Copy {
		panic("blit8: the Levels were not made by NewLevels")
	}
}

// DrawSoft is [Draw] through an alpha plane, which has src's coordinates and is
// flipped with it. Pixels outside alpha.Rect are not drawn.
//
// Each pixel takes the level nearest to its alpha. At the clear level the
// destination stays, and at the solid level it gets what Draw would give it. At
// any other, that index is mixed with the destination's by the level's table. So
// a Blend, such as additive light, fades out with the alpha.
//
// If dst shares memory with src, alpha or a table, the result is as if they had been read
// first, and DrawSoft may allocate.
func DrawSoft(dst *image.Paletted, dp image.Point, src *image.Paletted, sr image.Rectangle, alpha *image.Alpha, levels *Levels, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	var j job
	j.style = o.style()
	cover := asIndices(alpha)
	check("dst", dst)
	check("src", src)
	check("alpha", &cover)
	levels.check()
	dp, sp, size := clipSoft(dst.Rect, dp, src.Rect.Intersect(cover.Rect), sr, o)
	if size.X == 0 || size.Y == 0 {
		return
	}
	j.dst, j.src, j.third = planeAt(dst, dp.X, dp.Y), planeAt(src, sp.X, sp.Y), planeAt(&cover, sp.X, sp.Y)
	j.width, j.height = size.X, size.Y
	if j.writesOver(j.src) {
		j.src = j.saved(j.src)
	}
	if j.writesOver(j.third) {
		j.third = j.saved(j.third)
	}
	if o.FlipY {
		j.src, j.third = j.src.bottomUp(j.height), j.third.bottomUp(j.height)
	}
	if o.Remap != nil || o.Blend != nil {
		j.detach(footprint{j.dst, j.width, j.height})
		j.drawSoftStaged(levels)
		return
	}
	j.op, j.blend = j.op|levels.all.kind, &levels.all
	j.run()
}

// FillSoft is [DrawSoft] with a source in which every pixel is index. It fills r
// through the part of alpha that starts at ap, and flips within that part. The
// Glyph method of a font.Face from golang.org/x/image returns r, alpha and ap.
func FillSoft(dst *image.Paletted, r image.Rectangle, index uint8, alpha *image.Alpha, ap image.Point, levels *Levels, o *Options) {
	if o == nil {
		o = &opaqueCopy
	}
	var j job
	j.style = o.style()
	cover := asIndices(alpha)
	check("dst", dst)
	check("alpha", &cover)
	levels.check()
	ap, dp, size := clipSoft(cover.Rect, ap, dst.Rect, r, o) // as a draw the other way, since r is in dst
	if size.X == 0 || size.Y == 0 {
		return
	}
	j.dst, j.third, j.width, j.height = planeAt(dst, dp.X, dp.Y), planeAt(&cover, ap.X, ap.Y), size.X, size.Y
	if j.writesOver(j.third) {
		j.third = j.saved(j.third)
	}
	if o.FlipY {
		j.third = j.third.bottomUp(j.height)
	}
	j.src = j.third // its pixels go unused
	if index, shows := o.source(index); shows && (o.Blend != nil || o.FlipX) {
		j.fillSoftStaged(index, levels)
	} else if shows {
		j.op, j.key, j.index, j.blend = levels.all.soft.fill, Key{}, index, &levels.all
		j.run()
	}
}

// asIndices returns an alpha plane as the type that the engine checks and addresses.
func asIndices(alpha *image.Alpha) image.Paletted {
	if alpha == nil {
		panic("blit8: alpha is nil")
	}
	return image.Paletted{Pix: alpha.Pix, Stride: alpha.Stride, Rect: alpha.Rect}
}
