"""The checks that every test gets from conftest.py can fail."""

import pytest

from effects3d.plugin.render.opengl.context import current_context, prepare_surface, pyopengl


def test_an_opengl_error_is_noticed(opengl_errors):
    prepare_surface()
    with current_context(), pytest.raises(Exception, match="glEnable"):
        pyopengl().glEnable(12345)
    assert "GL_INVALID_ENUM" in " ".join(opengl_errors())
