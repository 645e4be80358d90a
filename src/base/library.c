#include "base/library.h"

#ifndef LINKS_LIBRARIES

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>

static bool find_functions(const Library *library) {
    void *handle = dlopen(library->file_name, RTLD_LAZY);
    if (!handle)
        return false;
    char *member = library->functions;
    TEXTS_EACH(name, library->names) {
        void *function = dlsym(handle, *name);
        if (!function)
            return false;
        memcpy(member, (const void *)&function, sizeof function);
        member += sizeof function;
    }
    return true;
}

const void *library_load(Library *library, const char **reason) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!library->is_tried && !find_functions(library)) {
        const char *failure = dlerror();
        snprintf(library->failure, sizeof library->failure, "%s", failure ? failure : library->file_name);
    }
    library->is_tried = true;
    pthread_mutex_unlock(&lock);
    *reason = library->failure;
    return *library->failure ? NULL : library->functions;
}

#endif
