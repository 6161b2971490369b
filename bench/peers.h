// The peers. Each call does a whole batch, so that none pays for cgo per sprite.

#include <stdint.h>

typedef struct { uint8_t *pix; int width, height, stride; } picture;
typedef struct { int32_t sprite, table, x, y; } place;

// A batch mirrors the Go type drawing. The key is index 0.
typedef struct {
	picture frame, *sprites;
	place *places;
	uint8_t *remap, **tables;
	int sprite_count, place_count, table_count, keyed, flip;
} batch;

// A frames mirrors the Go type expansion.
typedef struct {
	picture src;
	uint8_t *dst;
	uint32_t *colors;
	int size, stride, scale, count;
} frames;

void loop_draw(batch *b);
void loop_move(batch *b);
void loop_expand(frames *f);
void loop_expand_mmx(frames *f);
void loop_expand_arithmetic(frames *f);
void loop_widen(frames *f);
void loop_fill(frames *f);

typedef struct allegro allegro;
allegro *allegro_open(batch *b);
void allegro_draw(allegro *a, int rle);
void allegro_stretch(allegro *a, int percent);
void allegro_close(allegro *a);

typedef struct allegro_screen allegro_screen;
allegro_screen *allegro_open_screen(frames *f, uint8_t *rgba);
void allegro_expand(allegro_screen *s, int count);
void allegro_close_screen(allegro_screen *s);

void allegro_trans_table(uint8_t *rgba);

typedef struct sdl sdl;
sdl *sdl_open(batch *b, int rle);
sdl *sdl_open_expand(frames *f, uint8_t *rgba);
void sdl_draw(sdl *s);
void sdl_expand(sdl *s, int count);
void sdl_close(sdl *s);
