package tiled

import (
	"bytes"
	"cmp"
	"encoding/json"
	"encoding/xml"
	"fmt"
	"maps"
	"slices"
)

// These types mirror the files. Each serves both formats: JSON goes by the
// fields' names. A pointer is nil where a file leaves the value to its default.

type mapFile struct {
	Orientation     string        `xml:"orientation,attr"`
	RenderOrder     string        `xml:"renderorder,attr"`
	Width           int           `xml:"width,attr"`
	Height          int           `xml:"height,attr"`
	TileWidth       int           `xml:"tilewidth,attr"`
	TileHeight      int           `xml:"tileheight,attr"`
	Infinite        bool          `xml:"infinite,attr"`
	ParallaxOriginX float64       `xml:"parallaxoriginx,attr"`
	ParallaxOriginY float64       `xml:"parallaxoriginy,attr"`
	BackgroundColor string        `xml:"backgroundcolor,attr"`
	Properties      propertyList  `xml:"properties>property"`
	Tilesets        []tilesetFile `xml:"tileset"`
	Layers          []layerFile   `xml:",any"`
}

type tilesetFile struct {
	FirstGID         gid    `xml:"firstgid,attr"`
	Source           string `xml:"source,attr"`
	Name             string `xml:"name,attr"`
	TileWidth        int    `xml:"tilewidth,attr"`
	TileHeight       int    `xml:"tileheight,attr"`
	Margin           int    `xml:"margin,attr"`
	Spacing          int    `xml:"spacing,attr"`
	ObjectAlignment  string `xml:"objectalignment,attr"`
	TileRenderSize   string `xml:"tilerendersize,attr"`
	FillMode         string `xml:"fillmode,attr"`
	TransparentColor string `xml:"-"`
	TileOffset       struct {
		X int `xml:"x,attr"`
		Y int `xml:"y,attr"`
	} `xml:"tileoffset"`
	Image *imageFile `xml:"image"`
	Tiles tileList   `xml:"tile"`
}

type tileFile struct {
	ID         int          `xml:"id,attr"`
	Type       string       `xml:"type,attr"`
	Class      string       `xml:"class,attr"`
	X          int          `xml:"x,attr"`
	Y          int          `xml:"y,attr"`
	Width      int          `xml:"width,attr"`
	Height     int          `xml:"height,attr"`
	Image      *imageFile   `xml:"image"`
	Properties propertyList `xml:"properties>property"`
	Animation  []struct {
		TileID   int `xml:"tileid,attr"`
		Duration int `xml:"duration,attr"`
	} `xml:"animation>frame"`
}

type layerFile struct {
	XMLName    xml.Name     `json:"-"`
	Type       string       `xml:"-"`
	Name       string       `xml:"name,attr"`
	Class      string       `xml:"class,attr"`
	X          int          `xml:"x,attr"`
	Y          int          `xml:"y,attr"`
	Width      int          `xml:"width,attr"`
	Height     int          `xml:"height,attr"`
	Visible    *bool        `xml:"visible,attr"`
	Opacity    *float64     `xml:"opacity,attr"`
	OffsetX    float64      `xml:"offsetx,attr"`
	OffsetY    float64      `xml:"offsety,attr"`
	ParallaxX  *float64     `xml:"parallaxx,attr"`
	ParallaxY  *float64     `xml:"parallaxy,attr"`
	TintColor  string       `xml:"tintcolor,attr"`
	Mode       string       `xml:"mode,attr"`
	Properties propertyList `xml:"properties>property"`

	Data        dataFile    `xml:"data"`
	Compression string      `xml:"-"`
	Chunks      []chunkFile `xml:"-"`

	DrawOrder string       `xml:"draworder,attr"`
	Objects   []objectFile `xml:"object"`

	Image            *imageFile `xml:"image"`
	TransparentColor string     `xml:"-"`
	RepeatX          bool       `xml:"repeatx,attr"`
	RepeatY          bool       `xml:"repeaty,attr"`

	Layers []layerFile `xml:",any"`
}

// A dataFile is a layer's cells, or a chunk's.
type dataFile struct {
	Encoding    string `xml:"encoding,attr"`
	Compression string `xml:"compression,attr"`
	Text        string `xml:",chardata"`
	Tiles       []struct {
		GID gid `xml:"gid,attr"`
	} `xml:"tile"`
	Chunks []chunkElement `xml:"chunk"`
}

type chunkArea struct {
	X      int `xml:"x,attr"`
	Y      int `xml:"y,attr"`
	Width  int `xml:"width,attr"`
	Height int `xml:"height,attr"`
}

// A chunk has its data under a name in JSON, and in itself in XML.
type (
	chunkFile struct {
		chunkArea
		Data dataFile
	}
	chunkElement struct {
		chunkArea
		dataFile
	}
)

type objectFile struct {
	ID         int          `xml:"id,attr"`
	Template   string       `xml:"template,attr"`
	Name       *string      `xml:"name,attr"`
	Type       string       `xml:"type,attr"`
	Class      string       `xml:"class,attr"`
	GID        gid          `xml:"gid,attr"`
	X          float64      `xml:"x,attr"`
	Y          float64      `xml:"y,attr"`
	Width      *float64     `xml:"width,attr"`
	Height     *float64     `xml:"height,attr"`
	Rotation   *float64     `xml:"rotation,attr"`
	Opacity    *float64     `xml:"opacity,attr"`
	Visible    *bool        `xml:"visible,attr"`
	Text       *struct{}    `xml:"text"`
	Properties propertyList `xml:"properties>property"`
}

type templateFile struct {
	Tileset *tilesetFile `xml:"tileset"`
	Object  *objectFile  `xml:"object"`
}

type imageFile struct {
	Source string `xml:"source,attr"`
	Trans  string `xml:"trans,attr"`
}

type propertyFile struct {
	Name    string       `xml:"name,attr"`
	Value   *string      `xml:"value,attr"`
	Text    string       `xml:",chardata"` // a value of several lines
	Members propertyList `xml:"properties>property"`
}

type (
	propertyList []propertyFile
	tileList     []tileFile
)

func valueOr[T any](p *T, otherwise T) T {
	if p == nil {
		return otherwise
	}
	return *p
}

// kind returns what sort of layer it is, as XML names it.
func (f *layerFile) kind() string {
	if f.Type == "tilelayer" {
		return "layer"
	}
	return cmp.Or(f.XMLName.Local, f.Type)
}

// UnmarshalJSON takes an image's name.
func (f *imageFile) UnmarshalJSON(text []byte) error { return json.Unmarshal(text, &f.Source) }

// UnmarshalJSON takes a string of base64, or an array, whose inside is CSV.
func (f *dataFile) UnmarshalJSON(text []byte) error {
	if text[0] == '[' {
		f.Encoding, f.Text = "csv", string(text[1:len(text)-1])
		return nil
	}
	f.Encoding = "base64"
	return json.Unmarshal(text, &f.Text)
}

// UnmarshalJSON takes an array or, as before Tiled 1.2, an object with ids for names.
func (l *tileList) UnmarshalJSON(text []byte) error {
	if text[0] != '{' {
		return json.Unmarshal(text, (*[]tileFile)(l))
	}
	var byID map[int]tileFile
	err := json.Unmarshal(text, &byID)
	for id, t := range byID {
		t.ID = id
		*l = append(*l, t)
	}
	return err
}

// UnmarshalJSON takes an array or, as before Tiled 1.2, an object.
func (l *propertyList) UnmarshalJSON(text []byte) error {
	d, values := json.NewDecoder(bytes.NewReader(text)), map[string]any{}
	if d.UseNumber(); text[0] == '{' {
		if err := d.Decode(&values); err != nil {
			return err
		}
	} else {
		var list []struct {
			Name  string
			Value any
		}
		if err := d.Decode(&list); err != nil {
			return err
		}
		for _, p := range list {
			values[p.Name] = p.Value
		}
	}
	*l = propertiesOf(values)
	return nil
}

func propertiesOf(values map[string]any) (l propertyList) {
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if members, ok := values[name].(map[string]any); ok {
			l = append(l, propertyFile{Name: name, Members: propertiesOf(members)})
		} else {
			l = append(l, propertyFile{Name: name, Text: fmt.Sprint(values[name])})
		}
	}
	return l
}

// properties returns some lists as one, in which the later overrides the earlier.
func (l *loader) properties(lists ...propertyList) (all Properties) {
	var add func(prefix string, list propertyList)
	add = func(prefix string, list propertyList) {
		for _, p := range list {
			if l.spend(propertyBytes+len(prefix)+len(p.Name), 1) != nil { // load reports it
				return
			}
			if all == nil {
				all = Properties{}
			}
			if len(p.Members) > 0 {
				add(prefix+p.Name+".", p.Members)
			} else {
				all[prefix+p.Name] = valueOr(p.Value, p.Text)
			}
		}
	}
	for _, list := range lists {
		add("", list)
	}
	return all
}
