#include "support/map.h"

#include <stdint.h>
#include <string.h>

#include "support/text.h"

typedef struct MapEntry {
    const char *key;
    size_t size;
    uint64_t hash;
    void *value;
} MapEntry;

/* Eight bytes at a time, with the well-mixed high bits folded into the low ones that pick a slot.
 */
uint64_t hash_bytes(const void *key, size_t size)
{
    uint64_t hash = size;
    for (size_t i = 0; i < size; i += sizeof hash) {
        uint64_t word = 0;
        if (size - i >= sizeof word)
            memcpy(&word, (const char *)key + i, sizeof word);
        else
            memcpy(&word, (const char *)key + i, size - i);
        hash = (hash ^ word) * UINT64_C(0x9E3779B97F4A7C15);
        hash ^= hash >> 32;
    }
    return hash;
}

static MapEntry *slot_of(const Map *map, const void *key, size_t size, uint64_t hash)
{
    for (uint64_t i = hash;; i++) {
        MapEntry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->key ||
            (entry->hash == hash && entry->size == size && memcmp(entry->key, key, size) == 0))
            return entry;
    }
}

static void grow(Arena *arena, Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->entries = NEW_ARRAY(arena, MapEntry, map->capacity);
    for (size_t i = 0; i < old.capacity; i++) {
        const MapEntry *entry = &old.entries[i];
        if (entry->key)
            *slot_of(map, entry->key, entry->size, entry->hash) = *entry;
    }
}

void *map_get_bytes(const Map *map, const void *key, size_t size)
{
    return map->count ? slot_of(map, key, size, hash_bytes(key, size))->value : NULL;
}

void *map_get(const Map *map, const char *key)
{
    return map_get_bytes(map, key, strlen(key));
}

void map_put_bytes(Arena *arena, Map *map, const void *key, size_t size, void *value)
{
    if (map->count * 2 >= map->capacity)
        grow(arena, map);
    uint64_t hash = hash_bytes(key, size);
    MapEntry *entry = slot_of(map, key, size, hash);
    if (!entry->key) {
        *entry = (MapEntry){copy_bytes(arena, key, size), size, hash, NULL};
        map->count++;
    }
    entry->value = value;
}

void map_put(Arena *arena, Map *map, const char *key, void *value)
{
    map_put_bytes(arena, map, key, strlen(key), value);
}

void *map_slot(Arena *arena, Map *map, const void *key, size_t size, size_t value_size)
{
    void *value = map_get_bytes(map, key, size);
    if (!value) {
        value = arena_alloc(arena, value_size);
        map_put_bytes(arena, map, key, size, value);
    }
    return value;
}

bool map_add(Arena *arena, Map *map, const char *key)
{
    static char present;
    size_t before = map->count;
    map_put(arena, map, key, &present);
    return map->count > before;
}

void map_add_keys(Arena *arena, Map *to, const Map *from)
{
    for (size_t i = 0; i < from->capacity; i++) {
        if (from->entries[i].key)
            map_add(arena, to, from->entries[i].key);
    }
}
