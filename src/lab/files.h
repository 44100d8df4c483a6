// Files and folders. A write happens whole or not at all, and a failed one is fatal.
#ifndef LAB_FILES_H
#define LAB_FILES_H

#include "text.h"

char *join(const char *folder, const char *name);
const char *base_name(const char *path);
bool exists(const char *path);
bool is_folder(const char *path);

// Reads up to `limit` bytes of a regular file and ends them with a zero. NULL if it cannot.
char *read_bytes(const char *path, size_t limit, size_t *size);
char *read_file(const char *path); // NULL if it cannot
char *must_read(const char *path);

// These make the folders on the way.
void write_bytes(const char *path, const void *bytes, size_t size, bool executable);
void write_file(const char *path, const char *text);
bool write_new_file(const char *path, const char *text); // false, and no change, if it exists
void make_folders(const char *path);

list names_in(const char *folder);    // sorted, without hidden ones
list files_under(const char *folder); // the same at any depth, as relative paths; no linked folders
void remove_tree(const char *path);

#endif
