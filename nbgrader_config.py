"""The one settings file, read by both `autograder` and nbgrader."""

c = get_config()  # noqa: F821

c.CourseDirectory.course_id = "first-neurons"

# The zone in which times are shown, and in which a platform's zoneless times are read.
c.NbGraderAPI.timezone = "UTC"

# Late work: "none" only notes it, "zero" takes all its points.
c.LateSubmissionPlugin.penalty_method = "none"

# Limits, at their defaults.
# c.Limits.seconds = 5  # for one cell or one exercise
# c.Limits.memory_mb = 2048
# c.Limits.output_kb = 64  # text kept from one cell
# c.Limits.scratch_mb = 256  # files that a submission writes
# c.Limits.notebook_mb = 128  # all the files of one submission
# c.Limits.cells = 5000
# c.Limits.archive_mb = 4096  # a download, unpacked
# c.Limits.archive_files = 100000
# c.Limits.archive_depth = 3  # zips inside zips, the download included

# The rest keeps stock nbgrader in step with `autograder`. Leave it as it is.
c.GenerateAssignment.force = True  # release/ exists already, and it must still fill the gradebook
c.Execute.skip_cells_with_tag = "figure"
c.NbGraderAPI.Autograde.exporter_class = "autograder.stock.GradeConfined"
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "autograder.stock.HideTests",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
c.CourseDirectory.ignore = [
    ".ipynb_checkpoints",
    "*.pyc",
    "__pycache__",
    "feedback",
    ".result.json",
]
