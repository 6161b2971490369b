// The peers. Each call does a whole batch, so that none pays for cgo per sprite.
// The key is always index 0.

#include <stddef.h>
#include <stdint.h>

// The steps of an operation. They mirror the Go type operation.
enum {
	KEY = 1 << 0, MASK = 1 << 1, FLIP = 1 << 2, REMAP = 1 << 3, BLEND = 1 << 4, LIVE = 1 << 5,
	ALPHA = 1 << 6, ADD = 1 << 7, SUBTRACT = 1 << 8, DEFAULT_PALETTE = 1 << 9, LIBC = 1 << 10,
};

typedef struct { uint8_t *pix; int width, height, stride; } picture;
typedef struct { int32_t sprite, table, x, y; } place;
typedef struct { uint16_t number; uint8_t flips, bank; } cell;
typedef struct { intptr_t left, top, right, bottom; } rectangle;

// The tables that an operation reads: remaps and blends follow each other in memory.
typedef struct { uint8_t *remaps, *blends, *live; int blend_count, live_bits; } lookups;

// These mirror the Go types of the same names.
typedef struct {
	picture frame, *sprites;
	place *places;
	lookups lookups;
	int sprite_count, place_count, op, percent;
} drawing;

typedef struct {
	picture frame; // with a border of at least one tile around it
	uint8_t *tiles;
	cell *cells;
	lookups lookups;
	int columns, rows, scroll_x, scroll_y;
} layer;

typedef struct { picture frame; rectangle *rects; uint8_t *blend_row; int count, index; } filling;
typedef struct { picture src; uint8_t *dst; uint32_t *colors; int size, stride, scale, count, keyed; } expansion;
typedef struct { uint8_t *dst, *light, *texture, *levels; int pixels, span; } lighting;
typedef struct { drawing *drawing; picture *alphas; uint8_t *tables, *levels; int solid, fills, index; } soft_drawing;
typedef struct { int32_t u, v, du, dv; } ray;
typedef struct { picture texture; uint8_t *dst; ray *rays; lookups lookups; int count, length; } flooring;
typedef struct { int32_t left, top, width, height; ray first; int32_t down_u, down_v, angle; } turn;
typedef struct { drawing *drawing; turn *turns; } turning;
typedef struct { uint8_t *table, *rgba; } mixing;

// A loop is one function of loops.h. It takes one of the types above, and was
// compiled for one operation and two constants, such as a width and a height.
// Constants of 0 stand for any value.
typedef struct { const char *job; int op, constants[2]; void (*run)(const void *work); } loop;

// A form is every loop, compiled with one set of options.
typedef struct { const char *name; const loop *loops; int count; } form;
extern const form form_128, form_128_rolled, form_256_unrolled, form_512, form_512_rolled, form_scalar;

static inline void run_loop(const loop *l, const void *work) { l->run(work); }

void expand_mmx(expansion *e);
void move_frame(drawing *d);
void move_expanded(expansion *e);
void fill_expanded(expansion *e);

typedef struct allegro allegro;
allegro *allegro_open(drawing *d);
void allegro_draw(allegro *a, int rle);
void allegro_stretch(allegro *a);
void allegro_rotate(allegro *a, turn *turns);
void allegro_close(allegro *a);

typedef struct allegro_screen allegro_screen;
allegro_screen *allegro_open_screen(expansion *e, uint8_t *rgba);
void allegro_expand(allegro_screen *s, expansion *e);
void allegro_close_screen(allegro_screen *s);

void allegro_trans_table(uint8_t *rgba, int approximate);

typedef struct sdl sdl;
sdl *sdl_open(drawing *d, int rle);
sdl *sdl_open_expand(expansion *e, uint8_t *rgba);
void sdl_draw(sdl *s);
void sdl_expand(sdl *s, int count);
void sdl_close(sdl *s);
