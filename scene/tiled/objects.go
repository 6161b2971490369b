package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/blit8/blit8"
	"github.com/blit8/blit8/scene"
)

// A template is what objects may take their tile and their defaults from.
type template struct {
	objectFile
	sets tilesets
}

func (l *loader) template(reference string) (*template, error) {
	name, err := resolve(l.name, reference)
	if err != nil || l.templates[name] != nil {
		return l.templates[name], err
	}
	var f templateFile
	if err := l.parse(name, &f); err != nil {
		return nil, err
	}
	if f.Object == nil {
		return nil, errors.New("the file is not a template: it has no object")
	}
	t := &template{objectFile: *f.Object}
	if f.Tileset != nil {
		t.sets, err = l.tilesets(name, []tilesetFile{*f.Tileset})
	}
	l.templates[name] = t
	return t, err
}

// A tileObject is an object that is drawn.
type tileObject struct {
	*Object
	tile    *tile
	gid     gid
	opacity float64
	hidden  bool
}

func (l *loader) readObjects(p *plan) error {
	for i := range p.file.Objects {
		f := &p.file.Objects[i]
		if err := l.readObject(p, f); err != nil {
			return fmt.Errorf("object %d: %w", f.ID, err)
		}
	}
	if p.file.DrawOrder != "index" {
		slices.SortStableFunc(p.objects, func(a, b tileObject) int { return cmp.Compare(a.Y, b.Y) })
	}
	return nil
}

func (l *loader) readObject(p *plan, f *objectFile) (err error) {
	base := new(template)
	if f.Template != "" {
		if base, err = l.template(f.Template); err != nil {
			return fmt.Errorf("template %q: %w", f.Template, err)
		}
	}
	o := tileObject{
		Object: &Object{
			ID: f.ID, Name: valueOr(cmp.Or(f.Name, base.Name), ""), Class: cmp.Or(f.Class, f.Type, base.Class, base.Type), X: f.X, Y: f.Y,
			Width: valueOr(cmp.Or(f.Width, base.Width), 0), Height: valueOr(cmp.Or(f.Height, base.Height), 0),
			Rotation: valueOr(cmp.Or(f.Rotation, base.Rotation), 0), Properties: l.properties(base.Properties, f.Properties),
		},
		gid: cmp.Or(f.GID, base.GID), opacity: valueOr(cmp.Or(f.Opacity, base.Opacity), 1), hidden: !valueOr(cmp.Or(f.Visible, base.Visible), true),
	}
	p.Objects = append(p.Objects, o.Object)
	if cmp.Or(f.Text, base.Text) != nil && !o.hidden && !p.hidden {
		return errors.New("text cannot be shown; hide the object or its layer")
	}
	if o.gid&^flagBits == 0 {
		return nil
	}
	sets := l.sets
	if f.GID == 0 {
		sets = base.sets
	}
	if o.tile, err = l.tile(sets, o.gid); err != nil {
		return err
	}
	o.Tile, o.Width, o.Height = &o.tile.Tile, cmp.Or(o.Width, float64(o.tile.size.X)), cmp.Or(o.Height, float64(o.tile.size.Y))
	p.objects, l.translucent = append(p.objects, o), l.translucent || o.opacity < 1
	return cmp.Or(
		checkRange("its position or rotation", -maxPixel, o.X, o.Y, o.Rotation), checkRange("its size", 0, o.Width, o.Height),
		checkOpacity(o.opacity), o.tile.checkFill(vector{o.Width, o.Height}), l.use(p.tint, o.tile.frames...),
	)
}

// alignments says which point of a tile object its position names, as a share of its size.
var alignments = map[string]vector{
	"": {0, 1}, "unspecified": {0, 1},
	"topleft": {0, 0}, "top": {0.5, 0}, "topright": {1, 0},
	"left": {0, 0.5}, "center": {0.5, 0.5}, "right": {1, 0.5},
	"bottomleft": {0, 1}, "bottom": {0.5, 1}, "bottomright": {1, 1},
}

func (l *loader) buildObjects(p *plan) error {
	for _, o := range p.objects {
		frames, err := l.shaped(o.tile, o.tile.size, o.gid)
		if err != nil {
			return err
		}
		o.Sprite = l.newSprite(frames, o.tile.ends, p.opacity*o.opacity)
		o.Sprite.Hidden = o.hidden
		if err := o.place(p.offset); err != nil {
			return fmt.Errorf("object %d: %w", o.ID, err)
		}
		p.Add(0, o.Sprite)
	}
	return nil
}

// place sets the position of the object's sprite, and its matrix if it needs one.
// Each product is converted, so that no machine fuses it with a sum and rounds otherwise.
func (o *tileObject) place(layerOffset vector) error {
	set, align := o.tile.set, alignments[o.tile.set.ObjectAlignment]
	scale := vector{o.Width / float64(o.tile.size.X), o.Height / float64(o.tile.size.Y)}
	corner := vector{
		float64(float64(set.TileOffset.X)*scale.x) - float64(align.x*o.Width),
		float64(float64(set.TileOffset.Y)*scale.y) - float64(align.y*o.Height),
	}
	if o.gid&flipDiagonal != 0 { // it keeps its bottom left corner
		scale.x, scale.y, corner.y = scale.y, scale.x, corner.y+o.Height-o.Width
	}
	// Rounding makes right angles exact.
	sin, cos := math.Sincos(math.Mod(o.Rotation, 360) * math.Pi / 180)
	sin, cos = math.Round(sin*(1<<30))/(1<<30), math.Round(cos*(1<<30))/(1<<30)
	corner = vector{
		layerOffset.x + o.X + float64(cos*corner.x) - float64(sin*corner.y),
		layerOffset.y + o.Y + float64(sin*corner.x) + float64(cos*corner.y),
	}
	if err := checkRange("its corner", -maxPixel, corner.x, corner.y); err != nil {
		return err
	}
	s := o.Sprite
	if s.Position = corner.rounded(); scale != (vector{1, 1}) || cos != 1 {
		s.Matrix = &[6]float64{cos * scale.x, -sin * scale.y, corner.x - float64(s.Position.X), sin * scale.x, cos * scale.y, corner.y - float64(s.Position.Y)}
	}
	return nil
}

// An animatedSprite shows some frames in turn.
type animatedSprite struct {
	*scene.Sprite
	frames []bitmap
	ends   []int
}

func (s *animatedSprite) show(milliseconds int) {
	length := s.ends[len(s.ends)-1]
	if milliseconds %= length; milliseconds < 0 {
		milliseconds += length
	}
	frame, _ := slices.BinarySearch(s.ends, milliseconds+1)
	s.Image, s.Alpha = s.frames[frame].indices, s.frames[frame].alpha
}

func (l *loader) newSprite(frames []bitmap, ends []int, opacity float64) *scene.Sprite {
	s := &scene.Sprite{Image: frames[0].indices, Alpha: frames[0].alpha, Levels: l.levels, Options: blit8.Options{Key: l.result.Key, Blend: l.blend(opacity)}}
	if len(frames) > 1 {
		l.result.animated = append(l.result.animated, animatedSprite{s, frames, ends})
	}
	return s
}

func (l *loader) buildImage(p *plan) {
	s := l.newSprite([]bitmap{p.image.bitmap}, nil, p.opacity)
	s.Position = p.offset.rounded().Add(image.Pt(p.file.X, p.file.Y))
	if !p.file.RepeatX && !p.file.RepeatY {
		p.Add(0, s)
		return
	}
	const far = 8 * maxPixel
	size, bounds := s.Image.Rect.Size(), s.Image.Rect.Add(s.Position)
	if p.file.RepeatX {
		bounds.Min.X, bounds.Max.X = -far, far
	}
	if p.file.RepeatY {
		bounds.Min.Y, bounds.Max.Y = -far, far
	}
	p.Add(0, &scene.Custom{Bounds: bounds, Draw: func(dst *image.Paletted, o *blit8.Options) {
		o.Key, o.Blend = s.Key, s.Blend
		from := dst.Rect.Min.Sub(dst.Rect.Min.Sub(s.Position).Mod(s.Image.Rect))
		for y := from.Y; y < dst.Rect.Max.Y; y += size.Y {
			for x := from.X; x < dst.Rect.Max.X; x += size.X {
				if s.Alpha != nil {
					blit8.DrawSoft(dst, image.Pt(x, y), s.Image, s.Image.Rect, s.Alpha, s.Levels, o)
				} else {
					blit8.Draw(dst, image.Pt(x, y), s.Image, s.Image.Rect, o)
				}
			}
		}
	}})
}
