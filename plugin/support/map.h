/* A hash table in an arena. A zeroed Map is empty. Keys are copied. */
#ifndef SUPPORT_MAP_H
#define SUPPORT_MAP_H

#include <stdint.h>

#include "support/arena.h"

typedef struct {
    struct MapEntry *entries;
    size_t count, capacity;
} Map;

/* Return NULL if the key is absent. */
void *map_get(const Map *map, const char *key);
void *map_get_bytes(const Map *map, const void *key, size_t size);

void map_put(Arena *arena, Map *map, const char *key, void *value);
void map_put_bytes(Arena *arena, Map *map, const void *key, size_t size, void *value);

/* The key's value, which is first made as `value_size` zeroed bytes if the key is absent. */
void *map_slot(Arena *arena, Map *map, const void *key, size_t size, size_t value_size);

/* These take a variable as the key, such as a pointer. */
#define MAP_SLOT(arena, map, key, T)                                                               \
    ((T *)map_slot(arena, map, (const void *)&(key), sizeof(key), sizeof(T)))
#define MAP_GET(map, key) map_get_bytes(map, (const void *)&(key), sizeof(key))

/* Uses the map as a set: adds the key, and returns whether it is new. */
bool map_add(Arena *arena, Map *map, const char *key);

/* Adds each key of `from` to the set `to`. */
void map_add_keys(Arena *arena, Map *to, const Map *from);

uint64_t hash_bytes(const void *key, size_t size);

#endif
