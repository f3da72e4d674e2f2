' Holds drawing back during a move. xlgol/hosts/live/calc/bridge/frames.py does the same for a player.
' Only Calc, which ignores conditions, sees what stands inside an #If.
Option Explicit
Option Private Module

' While frames follow one another, Calc draws only the board for so long, and then all.
Private Const LOCKED_MILLISECONDS As Long = 250, HURRY_MILLISECONDS As Long = 25
Private Const AT_ONCE As Integer = 12  ' Calc's InvalidateStyle

Private lockedAt As Double, shownAt As Double, isHurried As Boolean
Private events As Object, waker As Object

' The window of the cells that scroll. Which that is depends on Calc's view and the sheet's split.
Private pane As Object, paneView As Object, paneSplit As String

' Calc's ScreenUpdating would measure the rows of every sheet.
Public Sub LifeHoldScreen()
#If False Then
    If Not ThisComponent.hasControllersLocked() Then
        ThisComponent.lockControllers
        lockedAt = GetSystemTicks()
    End If
    ThisComponent.IsAdjustHeightEnabled = False
    isHurried = Abs(GetSystemTicks() - shownAt) < HURRY_MILLISECONDS
    Exit Sub
#End If
    Application.ScreenUpdating = False
End Sub

' Calc goes over every cell in sight as it unlocks, which costs as much as a drawing. So for a frame
' of Run it may stay locked. The end of each macro takes one lock away, so it cannot stay so for long.
Public Sub LifeShowScreen(ByVal isFrame As Boolean)
#If False Then
    ThisComponent.IsAdjustHeightEnabled = True
    If isFrame And isHurried And Not LifeFunctionsUsed And Abs(GetSystemTicks() - lockedAt) < LOCKED_MILLISECONDS Then
        LifeDrawBoard
        ThisComponent.lockControllers
        If waker Is Nothing Then Set waker = CreateUnoListener("LifeHurry_", "com.sun.star.awt.XCallback")
        If events Is Nothing Then Set events = CreateUnoService("com.sun.star.awt.AsyncCallback")
        events.addCallback waker, 0
    Else
        Do While ThisComponent.hasControllersLocked()
            ThisComponent.unlockControllers
        Loop
        If isFrame Then DrawChanges
    End If
    shownAt = GetSystemTicks()
    Exit Sub
#End If
    Application.ScreenUpdating = True
End Sub

' Leaves drawing held back for the player to release, or else LifeCheckPlayer. A click goes on to run
' the macros of the mouse and the selection, so this leaves a lock for each to take away.
Public Sub LifeLeaveScreen()
#If False Then
    Const MACROS_A_CLICK As Long = 5
    Dim i As Long
    ThisComponent.IsAdjustHeightEnabled = True
    For i = 1 To MACROS_A_CLICK
        ThisComponent.lockControllers
    Next i
#End If
End Sub

' Under plain X11, Calc sleeps for 10 ms before a timer that is due, unless an event wakes it. One
' that a timer posts is overlooked, so this posts a second. Like any macro, it takes a lock away.
Public Sub LifeHurry_notify(ByVal data As Variant)
#If False Then
    On Error Resume Next  ' the workbook may have been closed
    ThisComponent.lockControllers
    events.addCallback Nothing, 0
#End If
End Sub

' Whether the last frame has left Calc locked, so that the next is to follow at once.
Public Function LifeIsHurrying() As Boolean
    LifeIsHurrying = False
#If False Then
    LifeIsHurrying = ThisComponent.hasControllersLocked()
#End If
End Function

' Has Calc draw the pane beside the panel, ahead of the rest. Cell functions there would run too soon.
Public Sub LifeDrawBoard()
#If False Then
    Dim splitNow As String
    If LifeFunctionsUsed Then Exit Sub
    On Error Resume Next
    splitNow = LifeCalcView().getSplitHorizontal() & " " & LifeCalcView().getSplitVertical()
    If Not EqualUnoObjects(paneView, LifeCalcView()) Then Set paneView = LifeCalcView(): paneSplit = ""
    If splitNow <> paneSplit Then Set pane = LargestChild(LargestChild(LifeCalcView().Frame.ComponentWindow))
    paneSplit = splitNow
    pane.invalidate AT_ONCE
#End If
End Sub

#If False Then
Private Function LargestChild(ByVal parent As Object) As Object
    Dim child As Variant, most As Double
    For Each child In parent.getWindows()
        If child.isVisible() And CDbl(child.PosSize.Width) * child.PosSize.Height > most Then
            most = CDbl(child.PosSize.Width) * child.PosSize.Height
            Set LargestChild = child
        End If
    Next child
End Function

' Calc would wait for a quiet moment to draw what has changed, which Run never gives it.
Private Sub DrawChanges()
    Dim corner As Object
    On Error Resume Next
    Set corner = CreateUnoStruct("com.sun.star.awt.Rectangle")
    corner.Width = 1: corner.Height = 1
    LifeCalcView().Frame.ComponentWindow.invalidateRect corner, AT_ONCE
End Sub
#End If
