#include "bench/export/building.h"

const Object *export_build_with(const ExportOrder *order, const char *path,
                                const char *const *flags, GError **error)
{
    BuildSettings settings = order->subject->build.settings;
    settings.machine = order->subject->image->image->machine;
    return build_object(&settings, &(Unit){path, ROLE_SUBJECT, flags}, error);
}

const Object *export_build(const ExportOrder *order, const char *path, GError **error)
{
    return export_build_with(order, path, order->object->flags, error);
}
