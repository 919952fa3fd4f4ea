"""All that students import. It holds no answers and needs no nbgrader."""
